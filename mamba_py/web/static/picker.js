// A field in which to choose an entity or a word. Only what the text names is chosen unasked.

import { get } from "./api.js";
import { byId, fill, h, muted } from "./dom.js";

export class Picker {
  // `subject()` tells whether entities or words are wanted.
  constructor(side, subject) {
    Object.assign(this, { side, subject, input: byId(`add-${side}`), list: byId(`add-${side}-choices`) });
    this.input.addEventListener("input", () => this.load());
    this.input.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.choose(Math.max(0, Math.min(this.chosen + step, this.choices.length - 1)));
    });
  }

  // Starts with this entity or word chosen, or empty.
  set(value = "", label = "") {
    this.input.value = label;
    this.loading = Promise.resolve();
    this.show(value ? [{ value, label, note: "", exact: true }] : []);
  }

  load() {
    const text = this.input.value.trim();
    this.show([]);
    const own = (text ? get("choices", { side: this.side, subject: this.subject(), text }) : Promise.resolve([])).then(
      (found) => own === this.loading && this.show(found, text),
      (error) => own === this.loading && fill(this.list, h("li", {}, muted(error.message))),
    );
    this.loading = own;
  }

  show(choices, text) {
    const item = ({ value, label, note }, at) =>
      h(
        "li",
        { id: `${this.side}-choice-${at}`, role: "option", title: value, onclick: () => this.choose(at) },
        `${label} `,
        h("span", { class: "iri" }, note),
      );
    const exact = choices.findIndex((choice) => choice.exact);
    const note = text && exact < 0 && h("li", { class: "note" }, muted(`No exact match.${choices.length ? " Choose one:" : ""}`));
    this.choices = choices;
    fill(this.list, note, choices.map(item));
    this.choose(exact);
  }

  choose(position) {
    const items = [...this.list.querySelectorAll("[role=option]")];
    this.chosen = position;
    items.forEach((item, at) => item.setAttribute("aria-selected", at === position));
    this.input.setAttribute("aria-activedescendant", items[position]?.id ?? "");
  }

  // Empty if nothing is typed. Text that names nothing is an error, and is never guessed at.
  async value() {
    await this.loading;
    const [choice, text] = [this.choices[this.chosen], this.input.value.trim()];
    if (text && !choice) throw new Error(`No match for “${text}” in the ${this.side}. Choose from the list, or type more.`);
    return choice?.value ?? "";
  }
}
