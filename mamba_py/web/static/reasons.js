// What speaks for and against a pair: in plain words, and with weights for whoever asks.

import { h } from "./dom.js";

let showsWeights = false;

export function reasonsOf({ speaks_for, speaks_against, consequences, details }) {
  const list = (sentences) => h("ul", {}, sentences.map((text) => h("li", {}, text)));
  const part = (name, kind, sentences) => sentences.length && h("div", { class: kind }, h("h4", {}, name), list(sentences));
  const ontoggle = ({ target }) => (showsWeights = target.open);
  return [
    part("For", "for", speaks_for),
    part("Against", "against", speaks_against),
    consequences.map((text) => h("p", {}, text)),
    details.length && h("details", { open: showsWeights, ontoggle }, h("summary", {}, "Weights and rules"), list(details)),
  ];
}
