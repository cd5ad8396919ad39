// The left-hand side: one page of a list, and which row the details and the keys are about.

import { get } from "./api.js";
import { GLANCE_MS, byId, counted, fill, h, link, number } from "./dom.js";
import { VIEWS, queryOf, readPlace, usualShow, writePlace } from "./place.js";
import { listRow } from "./rows.js";
import { setBusy, showFailure } from "./status.js";
import { showTally } from "./tally.js";
import { isAlone, keyOf, sharesEnd, topicOf } from "./topics.js";

const PAGE = 50;

export let place = readPlace();
export let page = { offset: 0, total: 0, rows: [] };
// It need not be in the list. While another place loads there is none, so no key decides on it.
export let current;
// True for a moment after a decision has brought up the next row by itself.
export let isUnseen = false;

let isLeaving = true;
let loads = 0;
let glance;
let onSelect;

const positionInPage = (row) => page.rows.findIndex((each) => keyOf(each) === keyOf(row));

function setUnseen(value) {
  clearTimeout(glance);
  isUnseen = value;
  setBusy("glance", value);
  if (value) glance = setTimeout(setUnseen, GLANCE_MS, false);
}

function select(row, isJump = false) {
  const at = positionInPage(row);
  current = row;
  place = { ...place, at: at < 0 ? place.at : page.offset + at, topic: row && topicOf(row) };
  writePlace(place, isJump);
  page.rows.forEach((_, each) => byId(`row-${each}`).setAttribute("aria-selected", each === at));
  byId("rows").setAttribute("aria-activedescendant", at < 0 ? "" : `row-${at}`);
  byId(`row-${at}`)?.scrollIntoView({ block: "nearest" });
  onSelect(row);
}

// Loads the place again. The list then shows the page with its topic, or else with its position.
export async function reload() {
  const [own, asked] = [++loads, place];
  const found = await get("rows", { ...queryOf(asked), size: PAGE });
  if (own !== loads) return;
  if (asked !== place) return reload();
  [page, isLeaving] = [found, false];
  place = { ...place, at: page.position };
  draw();
  const row = page.kept ?? page.rows[page.position - page.offset];
  if (current && keyOf(row) !== keyOf(current)) setUnseen(true);
  select(row);
}

function leave(changes, isJump) {
  place = { ...place, topic: undefined, ...changes };
  writePlace(place, isJump);
  [current, isLeaving, page.revision] = [undefined, true, undefined];
  setUnseen(false);
  drawControls();
  reload().catch(showFailure);
}

// A decided row leaves its position, so the next one takes it. So does an entity that got a partner.
export function reloadAfter(row, { shows }) {
  const isCurrent = keyOf(row) === keyOf(current);
  const isSettled = isCurrent || (current && isAlone(current) && row.verdict === "accepted" && sharesEnd(current, row));
  if (shows) place = { ...place, topic: topicOf(row) };
  else if (isSettled && positionInPage(current) >= 0) place = { ...place, topic: undefined };
  if (isCurrent) current = row;
  return reload();
}

export function inspect(row) {
  setUnseen(false);
  if (row.labels && !isLeaving && positionInPage(row) >= 0) select(page.rows[positionInPage(row)], true);
  else leave({ topic: topicOf(row) }, true);
}

function go(at) {
  const bounded = Math.max(0, isLeaving ? at : Math.min(at, page.total - 1));
  const row = !isLeaving && page.rows[bounded - page.offset];
  setUnseen(false);
  if (row) select(row);
  else leave({ at: bounded });
}

// From a row that is not in the list, the first move down returns to the position that was left.
export const moveBy = (rows) => go(place.at + (rows > 0 && current && positionInPage(current) < 0 ? 0 : rows));
export const turnBy = (pages) => go(page.offset + pages * PAGE);
export const showView = (view) => leave({ view, show: view === place.view ? place.show : usualShow(view), at: 0 }, true);

function drawControls() {
  const { shows, measure } = VIEWS[place.view];
  for (const tab of byId("views").children) tab.setAttribute("aria-current", tab.dataset.view === place.view);
  const options = Object.entries(shows).map(([value, text]) => h("option", { value }, text));
  Object.assign(fill(byId("filter"), options), { value: place.show, hidden: options.length < 2 });
  if (byId("search").value !== place.search) byId("search").value = place.search;
  fill(byId("measure"), measure);
  byId("bulk").hidden = place.view !== "pairs";
}

function draw() {
  const { empty, order = "" } = VIEWS[place.view];
  const items = page.rows.map((row, each) => listRow(row, each, () => inspect(row)));
  const nothing = h("li", { class: "empty" }, place.search ? "Nothing here matches the search." : empty);
  fill(byId("rows"), page.total ? items : nothing);
  const hidden = `The filter hides ${counted(page.hidden, "matching row")}. `;
  fill(byId("filtered"), hidden, link("Show all", () => leave({ show: "all", at: 0 }, true))).hidden = !page.hidden;
  const end = page.offset + page.rows.length;
  fill(byId("range"), page.total && `${number(page.offset + 1)}–${number(end)} of ${number(page.total)}${order}`);
  byId("previous").disabled = page.offset === 0;
  byId("next").disabled = end >= page.total;
  showTally(page.tally);
}

// `showRow` is told of each row that becomes the current one.
export function setUpList(showRow) {
  onSelect = showRow;
  drawControls();
  for (const tab of byId("views").children) tab.addEventListener("click", () => showView(tab.dataset.view));
  byId("search").addEventListener("input", ({ target }) => leave({ search: target.value, at: 0 }, !place.search));
  byId("filter").addEventListener("change", ({ target }) => {
    leave({ show: target.value, at: 0 }, true);
    target.blur();
  });
  addEventListener("popstate", () => leave(readPlace()));
}
