// What the server asks before it saves a step, and how each answer amends the step.

import { GLANCE_MS, byId, counted, fill, folded, h, muted, number, onceButton, pause } from "./dom.js";
import { foreseenEffect } from "./effect.js";
import { mark, title } from "./rows.js";
import { changeOf, keyOf } from "./topics.js";

const withChanges = (step, more) => ({
  ...step,
  changes: [...step.changes.filter((change) => !more.some((each) => keyOf(each) === keyOf(change))), ...more],
});
const listed = (row, ...rest) =>
  h("li", {}, mark(row), h("span", { class: "what" }, title(row), row.comment && muted(` — ${row.comment}`)), rest);

// Each gives the heading, the content and the main buttons. `choice` makes a button for an answer.
const QUESTIONS = {
  clash({ earlier, reasons }, step, choice) {
    const retracting = (row) => choice("Retract this", withChanges(step, [changeOf(row, null)]), "reject");
    const goesOn = step.is_undo ? "undo" : "decision";
    return {
      heading: earlier.length ? `This ${goesOn} clashes with an earlier decision` : `This ${goesOn} cannot hold`,
      content: [
        reasons.map((text) => h("p", { class: "sentence" }, text)),
        earlier.length && h("p", {}, `To save this ${goesOn}, retract ${earlier.length > 1 ? "one of the earlier ones" : "the earlier one"}:`),
        h("ul", { class: "related" }, earlier.map((row) => listed(row, retracting(row)))),
      ],
      refusal: `it clashes with ${earlier.map((row) => `${row.verdict} ${title(row)}`).join("; ") || "the rules"}`,
    };
  },
  partners({ row, partners }, step, choice) {
    const rejections = partners.map((each) => changeOf(each, "rejected"));
    return {
      heading: "Replace the present partner?",
      content: [
        h("p", {}, `Beside ${title(row)}, the alignment would still have:`),
        h("ul", { class: "related" }, folded(partners, (each) => listed(each))),
        h("p", { class: "muted" }, "Replacing rejects that. Keeping both says that all of these entities are the same."),
      ],
      buttons: [choice("Keep both", { ...step, is_confirmed: true }, ""), choice("Replace", withChanges(step, rejections), "accept")],
    };
  },
  others({ count, added, removed }, step, choice) {
    return {
      heading: `Accepting ${counted(count, "pair")} changes others`,
      content: [
        h("p", { class: "muted" }, "An accepted pair counts as certain, which speaks for its neighbours and against its rivals. These other pairs stay undecided."),
        foreseenEffect("Accepting", { added, removed, staying: [] }),
      ],
      buttons: [choice(`Accept ${number(count)}`, { ...step, is_confirmed: true }, "accept")],
    };
  },
  effect({ row, ...effect }, step, choice) {
    const isAccepted = step.changes[0].verdict === "accepted";
    return {
      heading: title(row),
      content: foreseenEffect(isAccepted ? "Accepting" : "Rejecting", effect),
      buttons: [choice(isAccepted ? "Accept" : "Reject", { ...step, is_confirmed: true }, isAccepted ? "accept" : "reject")],
    };
  },
};

// Resolves to the amended step. If she cancels, it resolves to nothing, and the error says why.
export async function askToAmend(error, step) {
  const dialog = byId("question-dialog");
  let amended;
  const choice = (text, result, style) => {
    const onclick = () => {
      amended = result;
      dialog.close();
    };
    return onceButton(style, { disabled: true, onclick }, text);
  };
  const { heading, content, buttons = [], refusal = "you cancelled" } = QUESTIONS[error.question.kind](error.question, step, choice);
  fill(byId("question-title"), heading);
  fill(byId("question"), content);
  fill(byId("answers"), choice("Cancel", undefined, ""), buttons);
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  dialog.showModal();
  await pause(GLANCE_MS);
  for (const button of dialog.querySelectorAll("button")) button.disabled = false;
  byId("answers").lastElementChild.focus();
  await closed;
  error.message = `Not saved: ${refusal}`;
  return amended;
}
