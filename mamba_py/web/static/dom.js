// Building elements. Strings only ever become text nodes, so a label cannot be markup.

export const byId = (id) => document.getElementById(id);

export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

export function showOrHide(id, text) {
  fill(byId(id), text).hidden = !text;
}

// The first few items, and a button that gives way to the rest.
export function folded(items, draw, shown = 10, tag = "li") {
  if (items.length <= shown + 1) return items.map(draw);
  const unfold = () => more.replaceWith(fill(new DocumentFragment(), items.slice(shown).map(draw)));
  const more = h(tag, { class: "more" }, link(`and ${number(items.length - shown)} more`, unfold));
  return [items.slice(0, shown).map(draw), more];
}

export const link = (text, onclick) => h("button", { type: "button", class: "link", onclick }, text);
// A double click on it counts once; see keys.js.
export const onceButton = (style, attributes, ...content) => h("button", { class: `once ${style}`, ...attributes }, content);
export const card = (name, ...content) => h("section", { class: "card" }, h("h3", {}, name), content);
export const muted = (...content) => h("span", { class: "muted" }, content);

export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;

// The time that a person needs to notice something new. A key that comes sooner was meant for
// what stood there before.
export const GLANCE_MS = 300;
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
