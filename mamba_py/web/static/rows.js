// How a row reads, wherever it appears.

import { h, number } from "./dom.js";
import { CLOSE_MATCH, isAlone, isOnWords } from "./topics.js";

const MARKS = { accepted: "✓", rejected: "✕", mapped: "●", unmapped: "○", stray: "!" };

// Any other relation is the IRI of a predicate.
const RELATIONS = {
  "=": { inSentence: "=", inColumn: "exact" },
  "<": { inSentence: "is narrower than", inColumn: "narrower" },
  ">": { inSentence: "is broader than", inColumn: "broader" },
  [CLOSE_MATCH]: { inSentence: "is close to", inColumn: "close" },
};
const relationText = (relation, form) => RELATIONS[relation]?.[form] ?? relation.split(/[#/:]/).at(-1);

export function statusOf(row) {
  return row.stray ? "stray" : (row.verdict ?? (row.holds ? "mapped" : "unmapped"));
}

export function statusText(row) {
  return {
    accepted: "Accepted",
    rejected: "Rejected",
    mapped: isOnWords(row) ? "In use" : isAlone(row) ? "Has a partner" : "Mapped",
    unmapped: isOnWords(row) ? "Not in use" : isAlone(row) ? "No partner" : "Not mapped",
    stray: row.obsolete ? "Obsolete" : "Not in the ontologies",
  }[statusOf(row)];
}

export function mark(row) {
  const [status, text] = [statusOf(row), statusText(row)];
  return h("span", { class: `mark ${status}`, title: text, role: "img", "aria-label": text }, MARKS[status]);
}

// What accepting the row would say.
export function title({ subject, relation, labels: [source, target] }) {
  if (subject === "no_match") return `${source || target} has no equivalent in the ${source ? "target" : "source"}`;
  if (subject === "modifier") return `Ignore “${source || target}” in the ${source ? "source" : "target"}`;
  return subject === "words" ? `“${source}” = “${target}”` : `${source} ${relationText(relation, "inSentence")} ${target}`;
}

export function measure(row) {
  return h("span", { class: "measure" }, measureContent(row));
}

function measureContent(row) {
  const likeness = row.similarity && `${Math.round(100 * row.similarity)}% alike`;
  if (row.obsolete) return "obsolete";
  if (row.stray || row.idle) return "no effect";
  if (isOnWords(row)) return row.verdict === "rejected" ? "rejected" : `carries ${number(row.carries)}`;
  if (isAlone(row)) return row.verdict === "accepted" ? "no match" : (row.verdict ?? likeness);
  if (row.relation !== "=") return `${row.verdict === "accepted" ? "" : "not "}${relationText(row.relation, "inColumn")}`;
  if (row.verdict || !row.holds) return row.verdict ?? (likeness || "not mapped");
  const bar = h("span", { class: row.confidence < 0.7 ? "bar low" : "bar" });
  bar.style.setProperty("--fill", `${100 * row.confidence}%`);
  return [bar, row.confidence.toFixed(2)];
}

// A path may break after each of its steps.
export const breakable = (name) => name.split(/(?<=[/_])/).map((part) => [part, h("wbr", {})]);

// What stands on the side where a row has no entity or word.
function blank(row) {
  if (isOnWords(row)) return "left out";
  if (row.verdict === "accepted") return "no equivalent";
  return row.nearest ? breakable(`${row.nearest}?`) : "–";
}

export function listRow(row, position, onclick) {
  const cell = (label) =>
    label ? h("span", { title: label }, isOnWords(row) ? `“${label}”` : breakable(label)) : h("i", { class: "muted" }, blank(row));
  return h(
    "li",
    { id: `row-${position}`, class: `row ${statusOf(row)}`, role: "option", onclick },
    mark(row),
    row.labels.map(cell),
    measure(row),
  );
}
