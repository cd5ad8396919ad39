// How a row reads, wherever it appears. A row is two entities, two words, one modifier,
// or one entity that has no equivalent.

import { h, number } from "./dom.js";

const MARKS = { accepted: "✓", rejected: "✕", mapped: "●", unmapped: "○", stray: "!" };

export const topicOf = ({ subject, source, target, relation = "=" }) => ({ subject, source, target, relation });
export const keyOf = (row) => row && JSON.stringify(topicOf(row));

export const isOnWords = (row) => ["words", "modifier"].includes(row.subject);

// Any other relation is the IRI of a predicate, such as skos:closeMatch.
const RELATIONS = { "=": "=", "<": "is narrower than", ">": "is broader than" };
const relationText = (relation) => RELATIONS[relation] ?? relation.split(/[#/:]/).at(-1);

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

export function title({ subject, relation, labels: [source, target] }) {
  if (subject === "no_match") return `${source || target} has no equivalent in the ${source ? "target" : "source"}`;
  if (subject === "modifier") return `Ignore “${source || target}” in the ${source ? "source" : "target"}`;
  return subject === "words" ? `“${source}” = “${target}”` : `${source} ${relationText(relation)} ${target}`;
}

export function measure(row) {
  if (isOnWords(row)) return h("span", { class: "measure" }, `carries ${number(row.carries)}`);
  if (row.relation !== "=") {
    const text = { "<": "narrower", ">": "broader" }[row.relation] ?? relationText(row.relation);
    return h("span", { class: "measure", title: title(row) }, row.verdict === "accepted" ? text : `not ${text}`);
  }
  if (row.verdict || !row.holds) return h("span", { class: "measure" }, row.verdict ?? "not mapped");
  const bar = h("span", { class: row.confidence < 0.7 ? "bar low" : "bar" });
  bar.style.setProperty("--fill", `${100 * row.confidence}%`);
  return h("span", { class: "measure" }, bar, row.confidence.toFixed(2));
}

export function listRow(row, position, onclick) {
  const cell = (label) =>
    label
      ? h("span", { title: label }, isOnWords(row) ? `“${label}”` : label)
      : h("i", { class: "muted" }, isOnWords(row) ? "left out" : "no equivalent");
  return h(
    "li",
    { id: `row-${position}`, class: `row ${statusOf(row)}`, role: "option", onclick },
    mark(row),
    row.labels.map(cell),
    measure(row),
  );
}
