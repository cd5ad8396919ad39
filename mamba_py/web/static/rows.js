// How a row reads, wherever it appears. A row is two entities, two words or one modifier.

import { h, number } from "./dom.js";

const MARKS = { accepted: "✓", rejected: "✕", mapped: "●", unmapped: "○", stray: "!" };

export const topicOf = ({ subject, source, target }) => ({ subject, source, target });
export const keyOf = (row) => row && JSON.stringify(topicOf(row));

export function statusOf(row) {
  return row.stray ? "stray" : (row.verdict ?? (row.holds ? "mapped" : "unmapped"));
}

export function statusText(row) {
  const [holds, fails] = row.subject === "entities" ? ["Mapped", "Not mapped"] : ["In use", "Not in use"];
  return {
    accepted: "Accepted",
    rejected: "Rejected",
    mapped: holds,
    unmapped: fails,
    stray: "Not in the ontologies",
  }[statusOf(row)];
}

export function mark(row) {
  const [status, text] = [statusOf(row), statusText(row)];
  return h("span", { class: `mark ${status}`, title: text, role: "img", "aria-label": text }, MARKS[status]);
}

export function title({ subject, labels: [source, target] }) {
  if (subject === "modifier") return `Ignore “${source || target}” in the ${source ? "source" : "target"}`;
  return subject === "words" ? `“${source}” = “${target}”` : `${source} = ${target}`;
}

export function measure(row) {
  if (row.subject !== "entities") return h("span", { class: "measure" }, `carries ${number(row.carries)}`);
  if (row.verdict || !row.holds) return h("span", { class: "measure" }, row.verdict ?? "not mapped");
  const bar = h("span", { class: row.confidence < 0.7 ? "bar low" : "bar" });
  bar.style.setProperty("--fill", `${100 * row.confidence}%`);
  return h("span", { class: "measure" }, bar, row.confidence.toFixed(2));
}

export function listRow(row, position, onclick) {
  const cell = (label) =>
    label
      ? h("span", { title: label }, row.subject === "entities" ? label : `“${label}”`)
      : h("i", { class: "muted" }, "left out");
  return h(
    "li",
    { id: `row-${position}`, class: `row ${statusOf(row)}`, role: "option", onclick },
    mark(row),
    row.labels.map(cell),
    measure(row),
  );
}
