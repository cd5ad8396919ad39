// The dialog for a decision that no row offers.

import { get } from "./api.js";
import { byId, fill, h } from "./dom.js";

const NOTES = {
  entities: "Choose an entity on each side. They need no evidence.",
  words: "Choose a word on each side. It then counts in every label.",
  modifier: "Choose a word on one side, which labels may then leave out.",
};

const form = byId("add-form");
const kind = () => form.elements.kind.value;
const pickers = ["source", "target"].map(picker);

function picker(side) {
  const [input, list] = [byId(`add-${side}`), byId(`add-${side}-choices`)];
  let [choices, chosen, loading] = [[], 0, Promise.resolve()];

  function choose(position) {
    chosen = Math.max(0, Math.min(position, choices.length - 1));
    [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === chosen));
    input.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
  }

  function load() {
    const query = { side, subject: kind(), text: input.value.trim() };
    const own = (query.text ? get("choices", query) : Promise.resolve([])).then((found) => {
      if (own !== loading) return;
      choices = found;
      const item = ({ value, label, note }, at) =>
        h(
          "li",
          { id: `${side}-choice-${at}`, role: "option", title: value, onclick: () => choose(at) },
          `${label} `,
          h("span", { class: "iri" }, note),
        );
      fill(list, choices.map(item));
      choose(0);
    }, complain);
    loading = own;
  }

  input.addEventListener("input", load);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    choose(chosen + step);
  });
  return { input, load, value: () => loading.then(() => choices[chosen]?.value ?? "") };
}

function complain(error) {
  fill(byId("add-note"), error.message).className = "failed";
}

function reset() {
  fill(byId("add-note"), NOTES[kind()]).className = "muted";
  byId("add-inspect").hidden = kind() !== "entities";
  pickers.forEach((each) => each.load());
}

async function finish(act) {
  try {
    const [source, target] = await Promise.all(pickers.map((each) => each.value()));
    const sides = kind() === "modifier" ? 1 : 2;
    if ([source, target].filter(Boolean).length !== sides) throw new Error(NOTES[kind()]);
    const { row } = await get("detail", { subject: kind(), source, target });
    await act(row);
    byId("add-dialog").close();
  } catch (error) {
    complain(error);
  }
}

export function setUpAdding({ accept, inspect }) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    finish(accept);
  });
  byId("add-inspect").addEventListener("click", () => finish(inspect));
  form.querySelector("fieldset").addEventListener("change", reset);
}

export function openAdding(subject) {
  form.reset();
  form.elements.kind.value = subject;
  reset();
  byId("add-dialog").showModal();
  pickers[0].input.focus();
}
