// The dialog for any decision that the buttons do not offer: other entities or words, another
// relation, no match, or a comment.

import { get } from "./api.js";
import { onceSaved, submit } from "./deciding.js";
import { byId, fill, h } from "./dom.js";
import { inspect } from "./list.js";
import { Picker } from "./picker.js";
import { CLOSE_MATCH, SIDES, changeOf, isAlone, isOnWords, keyOf, sideOf, topicOf } from "./topics.js";

const NOTES = {
  entities: "Choose an entity on each side. They need no evidence.",
  words: "Choose a word on each side. It then counts in every label.",
  modifier: "Choose a word on one side, which labels may then leave out.",
};
// By kind, what can be said. `only` is the side of an entity that has no match.
const STATEMENTS = {
  entities: {
    exact: { text: "Exact match: the two are the same" },
    narrower: { text: "The source is narrower than the target", relation: "<" },
    broader: { text: "The source is broader than the target", relation: ">" },
    close: { text: "Close match: alike, but not the same", relation: CLOSE_MATCH },
    different: { text: "The two are not the same", verdict: "rejected" },
    "source-alone": { text: "No match for the source entity", only: "source" },
    "target-alone": { text: "No match for the target entity", only: "target" },
  },
  words: { exact: { text: "They mean the same" }, different: { text: "They do not mean the same", verdict: "rejected" } },
  modifier: { exact: { text: "It can be left out" }, different: { text: "It must be kept", verdict: "rejected" } },
};

const form = byId("add-form");
const kind = () => form.elements.kind.value;
const pickers = { source: new Picker("source", kind), target: new Picker("target", kind) };

let statements;
// One opening of the dialog: the row that it started from, if any, and that row's comment.
let opening;

function showNote(text, style = "muted") {
  fill(byId("add-note"), text).className = style;
}

function showKind(row) {
  statements = { ...STATEMENTS[kind()] };
  const fits = ({ relation = "=", verdict = "accepted", only }) =>
    isAlone(row) ? only && row[only] && row.verdict === verdict : !only && relation === row.relation && verdict === row.verdict;
  let chosen = row?.verdict ? Object.keys(statements).find((name) => fits(statements[name])) : "exact";
  // The file may say what the dialog does not offer, and a comment must not change that.
  if (!chosen) statements[(chosen = "unchanged")] = { text: "As decided", ...row, only: isAlone(row) && sideOf(row) };
  fill(byId("add-statement"), Object.entries(statements).map(([value, { text }]) => h("option", { value }, text))).value = chosen;
  byId("add-inspect").hidden = kind() !== "entities";
  showNote(NOTES[kind()]);
}

async function chosenRow({ relation = "=", only }) {
  const [source, target] = await Promise.all(SIDES.map((side) => (only && only !== side ? "" : pickers[side].value())));
  const wanted = only || kind() === "modifier" ? 1 : 2;
  if ([source, target].filter(Boolean).length !== wanted) throw new Error(only ? `Choose an entity of the ${only}.` : NOTES[kind()]);
  return (await get("detail", { subject: only ? "no_match" : kind(), source, target, relation })).row;
}

async function save({ row: from, comment: shownComment }) {
  const { verdict = "accepted", ...statement } = statements[byId("add-statement").value];
  const text = byId("add-comment").value;
  const found = await chosenRow(statement);
  // The verdict to change is the one that she saw, if she started from this row.
  const isSame = keyOf(found) === keyOf(from);
  const row = onceSaved(isSame ? from : found);
  const isReplaced = !isSame && from?.verdict === "accepted" && keyOf({ ...from, relation: row.relation }) === keyOf(row);
  const comment = text === (isSame || (isReplaced && verdict === "accepted") ? shownComment : "") ? null : text;
  if (row.verdict === verdict && comment === null) return inspect(row);
  const changes = [{ ...changeOf(row, verdict), comment }, ...(isReplaced ? [changeOf(from, null)] : [])];
  const refusal = await submit({ changes, shows: !from || isReplaced, verb: row.verdict === verdict ? "Commented" : undefined });
  if (refusal) throw refusal;
}

// The dialog stays until the step is saved, so that a refusal loses nothing that was typed.
async function finish(act) {
  const own = opening;
  if (own.isFinishing) return;
  own.isFinishing = true;
  showNote("Saving…");
  try {
    await act(own);
    if (own === opening) byId("add-dialog").close();
  } catch (error) {
    if (own === opening) showNote(error.message, "failed");
  }
  own.isFinishing = false;
}

// `start` is a row, or the kind of decision to begin with.
export function openAdding(start) {
  const row = typeof start === "string" ? undefined : start;
  form.elements.kind.value = row ? (isOnWords(row) ? row.subject : "entities") : start;
  fill(byId("add-title"), row ? "Record a decision" : "Add a decision");
  Object.values(pickers).forEach((picker, at) => picker.set(row?.[picker.side], row?.labels[at]));
  byId("add-comment").value = row?.comment ?? "";
  opening = { row, comment: byId("add-comment").value };
  showKind(row);
  byId("add-dialog").showModal();
  const empty = row?.subject !== "modifier" && Object.values(pickers).find((picker) => !picker.input.value);
  (empty?.input ?? byId("add-statement")).focus();
}

export function setUpAdding() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    finish(save);
  });
  // Unlike a text field, a select does not submit its form on Enter.
  byId("add-statement").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.repeat) return;
    event.preventDefault();
    form.requestSubmit();
  });
  byId("add-inspect").addEventListener("click", () => finish(async () => inspect(topicOf(await chosenRow({})))));
  form.querySelector("fieldset").addEventListener("change", () => {
    showKind();
    Object.values(pickers).forEach((picker) => picker.load());
  });
}
