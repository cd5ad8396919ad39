// How much of the review is done and left, and its end.

import { byId, counted, fill, h, number } from "./dom.js";

export function showTally({ accepted, rejected, mapped, near_misses }) {
  const [done, left] = [accepted + rejected, mapped + near_misses];
  const parts = `${counted(mapped, "correspondence")} and ${counted(near_misses, "near miss", "near misses")}`;
  fill(byId("tally"), `${number(done)} decided, ${number(left)} to review`);
  byId("tally").title = `${number(accepted)} accepted, ${number(rejected)} rejected. Left: ${parts}.`;
  Object.assign(byId("progress"), { max: done + left || 1, value: left ? done : done || 1 });
  byId("bulk").disabled = !mapped;
  const note = `Every correspondence is decided. What is left ${near_misses === 1 ? "is" : "are"} ${counted(near_misses, "near miss", "near misses")}, which no export holds.`;
  fill(byId("ending"), note).hidden = Boolean(mapped) || !near_misses || !done;
}

// `actions` has `showUnmatched()` and `openExport()`.
export function completionNotice({ accepted, rejected }, actions) {
  return h(
    "div",
    { class: "empty", id: "end" },
    h("h2", {}, "The review is complete"),
    h("p", {}, `Nothing is left to review: ${number(accepted)} accepted, ${number(rejected)} rejected.`),
    h(
      "p",
      { class: "actions" },
      h("button", { onclick: actions.showUnmatched }, "See what has no partner"),
      h("button", { onclick: actions.openExport }, "Export"),
    ),
  );
}
