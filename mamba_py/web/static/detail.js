// The right-hand side: one row with its entities, reasons, rivals and words.

import { openAdding } from "./add.js";
import { get } from "./api.js";
import { decideCurrent, recordNoMatch, withCurrent } from "./current.js";
import { onceSaved, submit } from "./deciding.js";
import { byId, card, counted, fill, h, link, muted, onceButton, pause } from "./dom.js";
import { foreseenEffect } from "./effect.js";
import { entityCard } from "./entity.js";
import { inspect } from "./list.js";
import { reasonsOf } from "./reasons.js";
import { relatedCard } from "./related.js";
import { breakable, statusOf, statusText, title } from "./rows.js";
import { changeOf, isAlone, isOnWords, keyOf, topicOf } from "./topics.js";

// Reasons and previews make the server solve, so rows that are merely passed over get none.
const LINGER_MS = 150;

let latestShowing = 0; // Answers that arrive for an earlier one are dropped.
let shownKey;
let solvingQueue = Promise.resolve();

export function showInstead(content) {
  latestShowing += 1;
  shownKey = undefined;
  fill(byId("detail"), content);
}

export async function showDetail(row) {
  const own = ++latestShowing;
  const pane = byId("detail");
  // The heading changes at once, since the keys already act on this row.
  if (shownKey !== keyOf(row)) fill(pane, heading(row)).scrollTop = 0;
  shownKey = keyOf(row);
  try {
    const detail = await get("detail", topicOf(row));
    if (own !== latestShowing) return;
    const comment = row.comment && card("Comment", h("p", { id: "comment" }, row.comment));
    fill(pane, heading(row), comment, detail.obsolete && obsoleteCard(row, detail.obsolete), body(detail));
    await pause(LINGER_MS);
    solvingQueue = solvingQueue.then(() => own === latestShowing && showSolved(row, own));
  } catch (error) {
    if (own === latestShowing) fill(pane, heading(row), h("p", { class: "empty" }, error.message));
  }
}

async function showSolved(row, own) {
  const ask = byId("why") ? why : byId("preview") && preview;
  if (!ask) return;
  const parts = await ask(row).catch(({ message }) => ({ gist: message, why: "", preview: message }));
  if (own !== latestShowing) return;
  for (const [id, content] of Object.entries(parts)) if (byId(id)) fill(byId(id), content);
}

// `why` and `preview` give the content of elements, by their ids.
async function why(row) {
  const answer = await get("why", topicOf(row));
  return { gist: answer.summary, why: reasonsOf(answer) };
}

async function preview(row) {
  const isOn = row.verdict ? row.verdict === "accepted" : row.holds;
  const effect = await get("preview", { ...topicOf(row), verdict: isOn ? "rejected" : "accepted" });
  return { preview: foreseenEffect(isOn ? "Rejecting" : "Accepting", effect, inspect) };
}

function heading(row) {
  const button = (text, key, style, onclick, disabled = false) =>
    onceButton(style, { disabled, onclick }, `${text} `, h("kbd", {}, key));
  const verdictButton = (text, key, verdict, style) => button(text, key, style, () => decideCurrent(verdict), row.verdict === verdict);
  const isOpenEntity = isAlone(row) && !row.verdict;
  const verdicts = isOpenEntity
    ? button("No match", "0", "reject", recordNoMatch)
    : [verdictButton("Accept", "a", "accepted", "accept"), verdictButton("Reject", "r", "rejected", "reject")];
  const note = isOnWords(row)
    ? `carries ${counted(row.carries, "correspondence")}`
    : row.confidence !== null && !row.verdict && `confidence ${row.confidence.toFixed(2)}`;
  return h(
    "div",
    { class: "heading" },
    h(
      "div",
      {},
      h("h2", {}, breakable(isOpenEntity ? row.labels.join("") : title(row))),
      h("p", { class: "muted" }, h("span", { class: `badge ${statusOf(row)}` }, statusText(row)), note),
    ),
    h(
      "div",
      { class: "actions" },
      row.verdict && verdictButton("Retract", "x", null, ""),
      !row.stray && [button("More…", "m", "", () => withCurrent(openAdding)), verdicts],
    ),
  );
}

const solving = (id) => h("div", { id }, muted("Solving again…"));

// What is solved arrives late, and should move no button: it stands last, or has room kept for it.
function body(detail) {
  const { row } = detail;
  if (row.stray) {
    const cause = row.obsolete ? "An obsolete term is not matched." : "This names something that the ontologies do not have.";
    return card("No effect", cause, row.verdict && " The decision stays in the file until you retract it.");
  }
  if (isOnWords(row)) {
    return [
      row.idle && card("No effect", "No correspondence rests on this decision. It stays in the file until you retract it."),
      h("div", { class: "sides reasons" }, relatedCard("carried", "Correspondences that rest on it", detail.carried), card("What would change", solving("preview"))),
    ];
  }
  if (isAlone(row)) {
    const entity = entityCard(row.source ? "Source" : "Target", detail.entity, inspect);
    return h("div", { class: "sides reasons" }, entity, relatedCard("candidates", row.holds ? "Partners" : "Nearest candidates", detail.candidates, row.source ? 1 : 0));
  }
  const whyTitle = row.relation !== "=" ? "Why they are not the same" : row.holds ? "Why" : "Why not";
  return [
    row.idle && card("No effect", "The pair is outside the kinds, prefixes or branches that this review reports, so no export has it."),
    solving("gist"),
    h("div", { class: "sides" }, ["Source", "Target"].map((side, at) => entityCard(side, detail.entities[at], inspect))),
    h(
      "div",
      { class: "sides reasons" },
      h("div", {}, relatedCard("rivals", "Rivals", detail.rivals), detail.words.length && relatedCard("words", "Words", detail.words)),
      card(whyTitle, h("div", { id: "why" })),
    ),
  ];
}

function obsoleteCard(row, { sentences, replacements }) {
  const move = (other) => {
    const changes = [{ ...changeOf(onceSaved(other), row.verdict), comment: row.comment || null }, changeOf(row, null)];
    const onclick = () => submit({ changes, shows: true });
    return h("li", {}, h("span", { class: "what" }, link(title(other), () => inspect(other))), onceButton("", { onclick }, "Move the decision here"));
  };
  return card("Obsolete", sentences.map((text) => h("p", {}, text)), h("ul", { class: "related" }, replacements.map(move)));
}
