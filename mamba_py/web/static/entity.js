// The card of one entity: its labels, definition and values, and neighbours that lead on.

import { folded, h } from "./dom.js";
import { breakable } from "./rows.js";

function labelChip({ text, language, scope, matched }) {
  const notes = [language, scope].filter(Boolean).join(", ");
  const attributes = matched ? { class: "chip matched", title: "Matched with a label of the other entity" } : { class: "chip" };
  return h("span", attributes, text, notes && h("small", {}, ` ${notes}`));
}

export function entityCard(side, { name, origin, noun, definition, labels, links, instances, values }, inspect) {
  const neighbour = ({ label, shared, topic }) =>
    h(
      "button",
      { class: shared ? "chip shared" : "chip", title: shared && "Mapped to a neighbour of the other entity", onclick: () => inspect(topic) },
      label,
    );
  const fact = (term, items, draw) => items.length && [h("dt", {}, term), h("dd", {}, folded(items, draw, 10, "span"))];
  return h(
    "section",
    { class: "card entity" },
    h("h3", {}, `${side} · ${noun}`),
    h("p", { class: "name" }, breakable(name)),
    h("p", { class: "iri" }, origin),
    h("p", { class: definition ? "definition" : "definition muted" }, definition || "No definition."),
    h(
      "dl",
      {},
      fact("Labels", labels, labelChip),
      fact("Values", values, (text) => h("span", { class: "chip value" }, text)),
      Object.entries(links).map(([relation, others]) => fact(relation, others, neighbour)),
      fact("Instances", instances, (text) => h("span", { class: "chip" }, text)),
    ),
  );
}
