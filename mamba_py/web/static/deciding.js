// Turning what the curator does into steps, and showing what came of each.
// A step has `changes`, or `undoes` the step with that id. With `shows`, its row is brought up.

import { byId, counted, h, muted, number } from "./dom.js";
import { changeList } from "./effect.js";
import { KeptSteps } from "./kept.js";
import { inspect, reloadAfter } from "./list.js";
import { Outbox } from "./outbox.js";
import { askToAmend } from "./questions.js";
import { title } from "./rows.js";
import { showFailure, showHint, showOutcome } from "./status.js";
import { changeOf, keyOf } from "./topics.js";

const VERBS = { accepted: "Accepted", rejected: "Rejected", null: "Retracted" };

let outbox;
let saved; // The steps that can be undone, each with the changes that do it.
let onState;

export const isSaving = () => outbox?.waiting.length > 0;
export const allSaved = () => outbox.last;
const allSteps = () => [...saved.all, ...outbox.waiting];

// The verdicts that a waiting step will set. An undo may wait behind the very step that it names.
function changesOf({ changes, undoes }) {
  const step = allSteps().find(({ id }) => id === undoes);
  return changes ?? step?.undo ?? step?.changes.map((change) => ({ ...change, verdict: change.previous })) ?? [];
}

// The row with the verdict that it will have once the waiting steps are saved.
export function onceSaved(row) {
  const last = outbox.waiting.flatMap(changesOf).findLast((change) => keyOf(change) === keyOf(row));
  return last ? { ...row, verdict: last.verdict } : row;
}

// Resolves to the reason why the step was not saved, if it was not.
export function submit(step) {
  showHint();
  const turn = outbox.add(step);
  showUndo();
  return turn.finally(showUndo);
}

export function decide(shown, verdict) {
  const row = onceSaved(shown);
  if (row.verdict !== verdict) submit({ changes: [changeOf(row, verdict)] });
  else showHint(verdict ? `That is ${verdict} already.` : "There is no decision to retract.");
}

function nextToUndo() {
  const taken = new Set(outbox.waiting.map((step) => step.undoes));
  return allSteps().findLast((step) => !step.undoes && !taken.has(step.id));
}

export function undo() {
  const step = nextToUndo();
  if (step) submit({ undoes: step.id, shows: true });
  else showHint("This tab has no step to undo.");
}

function showUndo() {
  byId("undo").disabled = !nextToUndo();
}

async function carryOut(given) {
  const undone = saved.all.find(({ id }) => id === given.undoes);
  if (given.undoes && !undone) return showHint("Nothing was undone, as that step was not saved.");
  const step = undone ? { ...given, changes: undone.undo, is_undo: true } : given;
  try {
    const answer = await deliverOrAmend(step);
    if (undone) saved.remove(undone.id);
    else if (!saved.all.some(({ id }) => id === step.id)) saved.add({ id: step.id, undo: answer.undo });
    onState(answer.state);
    showAnswer(step, answer);
    // The step is saved, and if the list fails to load, polling will mend it.
    await reloadAfter(answer.row, step).catch(() => {});
  } catch (error) {
    // A step that was overruled, or whose undoing clashes, must not block the ones before it.
    if (undone && (error.status === 409 || error.question)) {
      saved.remove(undone.id);
      error.message += ". The next undo goes to the step before.";
    }
    showFailure(error);
    return error;
  }
}

async function deliverOrAmend(step) {
  try {
    return await outbox.deliver(step);
  } catch (error) {
    const amended = error.question && (await askToAmend(error, step));
    if (!amended) throw error;
    return deliverOrAmend(amended);
  }
}

function showAnswer(step, { row, second, changed, added, removed }) {
  const verb = step.is_undo ? "Undone" : (step.verb ?? VERBS[step.changes[0].verdict]);
  const rest = changed > 2 ? `, with ${counted(changed - 1, "other decision")}` : "";
  const others = second ? `; ${second.verdict ?? "retracted"} ${title(second)}` : rest;
  const effect =
    added.length + removed.length
      ? `${number(added.length)} added, ${number(removed.length)} removed.`
      : "The alignment is unchanged.";
  showOutcome(
    h("p", {}, h("strong", {}, `${verb}: ${title(row)}${others}. `), muted(`Saved. ${effect}`)),
    changeList({ added, removed }, inspect),
  );
}

// `showState` is given the server's summary after each step.
export function setUpDeciding(review, showState) {
  onState = showState;
  saved = new KeptSteps(`done:${review}`);
  outbox = new Outbox(review, carryOut);
  outbox.resume();
  showUndo();
  outbox.last.then(showUndo);
}
