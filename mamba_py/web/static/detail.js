// The right-hand side: one row with its entities, reasons, rivals and words.

import { get } from "./api.js";
import { byId, counted, fill, h, number } from "./dom.js";
import { isOnWords, keyOf, mark, measure, statusOf, statusText, title, topicOf } from "./rows.js";

// Asking why makes the server solve again, so rows that are merely passed over are not asked about.
const LINGER_MS = 150;
const WEIGHTS = /( \((?:\w+ [+-][\d.e+-]+(?:, )?)+\))/;

let ticket = 0;
let shownKey;
let lastQuestion = Promise.resolve();

export function showNothing(text) {
  ticket += 1;
  shownKey = undefined;
  fill(byId("detail"), h("p", { class: "empty" }, text));
}

// `actions` has `decide(row, verdict)` and `inspect(row)`.
export async function showDetail(row, actions) {
  const own = ++ticket;
  const pane = byId("detail");
  // The heading changes at once, since the keys already act on this row.
  if (shownKey !== keyOf(row)) fill(pane, heading(row, actions));
  shownKey = keyOf(row);
  try {
    const detail = await get("detail", topicOf(row));
    if (own !== ticket) return;
    fill(pane, heading(detail.row, actions), body(detail, actions));
    if (!detail.entities) return;
    await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
    lastQuestion = lastQuestion.then(() => own === ticket && showWhy(row, own));
  } catch (error) {
    if (own === ticket) fill(pane, heading(row, actions), h("p", { class: "empty" }, error.message));
  }
}

async function showWhy(row, own) {
  const reasons = await get("why", topicOf(row)).then(
    (why) => why.reasons.slice(row.relation === "=" ? 1 : 0),
    (error) => [error.message],
  );
  const sentence = (text) =>
    text.split(WEIGHTS).map((part, at) => (at % 2 ? h("span", { class: "weights" }, part) : part));
  if (own === ticket) fill(byId("why"), reasons.map((text) => h("li", {}, sentence(text))));
}

function heading(row, { decide }) {
  const button = (text, key, verdict, style) =>
    h(
      "button",
      { class: style, disabled: row.verdict === verdict, onclick: () => decide(row, verdict) },
      `${text} `,
      h("kbd", {}, key),
    );
  const note = isOnWords(row)
    ? `carries ${counted(row.carries, "correspondence")}`
    : row.holds && `confidence ${row.confidence.toFixed(2)}`;
  return h(
    "div",
    { class: "heading" },
    h(
      "div",
      {},
      h("h2", {}, title(row)),
      h("p", { class: "muted" }, h("span", { class: `badge ${statusOf(row)}` }, statusText(row)), note),
    ),
    h(
      "div",
      { class: "actions" },
      row.verdict && button("Retract", "x", null, ""),
      !row.stray && [button("Accept", "a", "accepted", "accept"), button("Reject", "r", "rejected", "reject")],
    ),
  );
}

function body({ row, entities, words, rivals, carried }, actions) {
  if (row.stray) {
    const text = `This ${row.verdict} decision names something that the ontologies do not have.`;
    return card("No effect", `${text} It stays in the file until you retract it.`);
  }
  if (row.subject === "no_match") {
    const effect = row.verdict === "accepted" ? "is left unmapped until you retract this" : "may be mapped";
    return card("No equivalent", `${row.source || row.target} ${effect}.`);
  }
  if (!entities) return related("carried", "Correspondences that rest on it", carried, actions);
  return [
    h("div", { class: "sides" }, entityCard("Source", entities[0]), entityCard("Target", entities[1])),
    // The reasons arrive late, so no button may stand below them.
    h(
      "div",
      { class: "sides reasons" },
      card(whyTitle(row), h("ul", { id: "why" }, h("li", { class: "muted" }, "Solving again…"))),
      h("div", {}, related("rivals", "Rivals", rivals, actions), related("words", "Words", words, actions)),
    ),
  ];
}

const whyTitle = (row) => (row.relation !== "=" ? "Equivalence" : row.holds ? "Why" : "Why not");
const card = (name, ...content) => h("section", { class: "card" }, h("h3", {}, name), content);
const rest = ({ total, rows }) =>
  total > rows.length && h("span", { class: "muted" }, `and ${number(total - rows.length)} more`);

function entityCard(side, { label, iri, kind, definition, facts }) {
  const chip = ({ label, shared }) =>
    h("span", shared ? { class: "chip shared", title: "Mapped to a neighbour of the other entity" } : { class: "chip" }, label);
  return h(
    "section",
    { class: "card entity" },
    h("h3", {}, `${side} · ${kind}`),
    h("p", { class: "name" }, label),
    h("p", { class: "iri" }, iri),
    h("p", { class: definition ? "definition" : "definition muted" }, definition || "No definition."),
    h("dl", {}, facts.map((fact) => [h("dt", {}, fact.name), h("dd", {}, fact.rows.map(chip), rest(fact))])),
  );
}

function related(id, name, page, { decide, inspect }) {
  const button = (row, text, verdict, style, sign) =>
    h(
      "button",
      {
        class: style,
        title: text,
        "aria-label": `${text} ${title(row)}`,
        disabled: row.verdict === verdict,
        onclick: () => decide(row, verdict),
      },
      sign,
    );
  const item = (row) =>
    h(
      "li",
      {},
      mark(row),
      h("button", { class: "link", onclick: () => inspect(row) }, title(row)),
      measure(row),
      h(
        "span",
        { class: "actions" },
        button(row, "Accept", "accepted", "accept", "✓"),
        button(row, "Reject", "rejected", "reject", "✕"),
      ),
    );
  const items = page.total ? page.rows.map(item) : h("li", { class: "muted" }, "None.");
  return card(name, h("ul", { id, class: "related" }, items), rest(page));
}
