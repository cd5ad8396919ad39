// Putting the page together, and keeping it up with the file.

import { openAdding, setUpAdding } from "./add.js";
import { get } from "./api.js";
import { openBulk, setUpBulk } from "./bulk.js";
import { decideCurrent, recordNoMatch, withCurrent } from "./current.js";
import { isSaving, setUpDeciding, undo } from "./deciding.js";
import { showDetail, showInstead } from "./detail.js";
import { byId, counted, fill, h, muted, number } from "./dom.js";
import { openExport } from "./export.js";
import { setUpKeys } from "./keys.js";
import { moveBy, page, place, reload, setUpList, showView, turnBy } from "./list.js";
import { showNotices, showProblem } from "./notices.js";
import { showOutcome } from "./status.js";
import { completionNotice } from "./tally.js";

const POLL_MS = 1500;

let state; // The server's summary.

const BUTTONS = {
  add: () => openAdding(place.view === "words" ? "words" : "entities"),
  bulk: openBulk,
  undo,
  export: () => openExport(state, page.tally?.mapped),
  help: () => byId("help-dialog").showModal(),
  previous: () => turnBy(-1),
  next: () => turnBy(1),
};
const MOVES = {
  j: () => moveBy(1),
  k: () => moveBy(-1),
  ArrowDown: () => moveBy(1),
  ArrowUp: () => moveBy(-1),
  "]": BUTTONS.next,
  "[": BUTTONS.previous,
};
const COMMANDS = {
  a: () => decideCurrent("accepted"),
  r: () => decideCurrent("rejected"),
  x: () => decideCurrent(null),
  0: recordNoMatch,
  m: () => withCurrent(openAdding),
  u: undo,
  n: BUTTONS.add,
  b: openBulk,
  e: BUTTONS.export,
  "?": BUTTONS.help,
  "/": () => byId("search").select(),
  1: () => showView("pairs"),
  2: () => showView("words"),
  3: () => showView("decisions"),
  4: () => showView("unmatched"),
};

function showState(next) {
  state = next;
  document.title = `${state.names.join(" ↔ ")} · mamba-py`;
  fill(byId("title"), state.names.join(" ↔ "));
  const caveat = state.optimal ? "" : " · the search stopped at the time limit";
  fill(byId("summary"), `${counted(state.mapped, "correspondence")}${caveat}`);
  fill(byId("decided"), number(state.decisions));
  showNotices(state);
}

function showRow(row) {
  const isOpenReview = place.view === "pairs" && place.show === "open" && !place.search;
  if (row) showDetail(row);
  else if (isOpenReview) showInstead(completionNotice(page.tally, { showUnmatched: COMMANDS[4], openExport: BUTTONS.export }));
  else showInstead(h("p", { class: "empty" }, "Press n to add a correspondence, a word pair or an ignorable modifier."));
}

function start() {
  showOutcome(muted(`Decisions are saved to ${state.file}`));
  setUpDeciding(state.review, showState);
  setUpAdding();
  setUpBulk();
  setUpKeys(MOVES, COMMANDS);
  for (const [id, act] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => act());
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
}

async function catchUp() {
  const seen = state;
  const next = await get("state");
  if (state !== seen) return;
  if (seen && next.review !== seen.review) return location.replace(location.pathname);
  showState(next);
  if (!seen) start();
  if (next.revision === page.revision || (seen && isSaving())) return;
  await reload();
  // Why a step was refused stays in sight.
  const isNews = seen && next.revision !== seen.revision && !byId("outcome").className;
  if (isNews && state === next) showOutcome(muted("The page has caught up with a change made elsewhere."));
}

async function poll() {
  if (!(state && document.hidden)) await catchUp().catch((error) => showProblem(error.message));
  setTimeout(poll, POLL_MS);
}

setUpList(showRow);
poll();
