// The state of the page, and what clicks and keys do to it.

import { openAdding, setUpAdding } from "./add.js";
import { get, post } from "./api.js";
import { showDetail, showNothing } from "./detail.js";
import { byId, counted, fill, h, number } from "./dom.js";
import { keyOf, listRow, title, topicOf } from "./rows.js";
import { Steps } from "./steps.js";

const PAGE = 50;
const POLL_MS = 1500;
const VIEWS = {
  pairs: { measure: "Confidence", empty: "No correspondence is left here." },
  words: { measure: "", empty: "No correspondence rests on a decision about words." },
  decisions: { measure: "", empty: "Nothing has been decided yet." },
};
const FORMATS = {
  ".rdf": "Alignment format",
  ".xml": "Alignment format",
  ".sssom.tsv": "SSSOM",
  ".ttl": "OWL axioms in Turtle",
  ".owl": "OWL axioms in RDF/XML",
  ".json": "JSON",
};

const address = new URLSearchParams(location.hash.slice(1));
let view = Object.hasOwn(VIEWS, address.get("view")) ? address.get("view") : "pairs";
let state; // The server's summary.
let steps;
let page = { offset: 0, total: 0, rows: [] };
let position = 0; // In the whole list.
let current; // The row in the details, which need not be in the list.
let isBusy = false;
let loads = 0;

const actions = { decide: (row, verdict) => decide(row, verdict).catch(showFailure), inspect };

function showState(next) {
  state = next;
  steps ??= new Steps(state.review);
  document.title = `${state.names.join(" ↔ ")} · mamba-py`;
  fill(byId("title"), state.names.join(" ↔ "));
  const proof = state.optimal ? "proved optimal" : "stopped at the time limit";
  fill(byId("summary"), `${counted(state.mapped, "correspondence")} · ${proof}`);
  fill(byId("decided"), number(state.decisions));
  byId("undo").disabled = !steps.last;
  showProblem(state.problem);
}

function showProblem(text) {
  if (byId("problem").textContent !== (text ?? "")) fill(byId("problem"), text).hidden = !text;
}

function showOutcome(...content) {
  fill(byId("outcome"), content).className = "";
}

function showFailure(error) {
  fill(byId("outcome"), error.message).className = "failed";
}

function showChange(verb, { row, added, removed }) {
  const list = (kind, sign, { rows }) =>
    rows.map((each) =>
      h("li", { class: kind }, h("button", { class: "link", onclick: () => inspect(each) }, `${sign} ${title(each)}`)),
    );
  const effect =
    added.total + removed.total
      ? `${number(added.total)} added, ${number(removed.total)} removed.`
      : "The alignment is unchanged.";
  showOutcome(
    h("p", {}, h("strong", {}, `${verb}: ${title(row)}. `), h("span", { class: "muted" }, `Saved. ${effect}`)),
    h("ul", {}, list("added", "+", added), list("removed", "−", removed)),
  );
}

function inspect(row) {
  current = row;
  const at = page.rows.findIndex((each) => keyOf(each) === keyOf(row));
  if (at >= 0) position = page.offset + at;
  page.rows.forEach((_, each) => byId(`row-${each}`).setAttribute("aria-selected", each === at));
  byId("rows").setAttribute("aria-activedescendant", at >= 0 ? `row-${at}` : "");
  byId(`row-${at}`)?.scrollIntoView({ block: "nearest" });
  if (row) showDetail(row, actions);
  else showNothing("Press n to add a correspondence, a word pair or an ignorable modifier.");
}

// Shows the page that has the position `at`. If the row `keep` is in the list, its page is shown.
async function load(at, keep) {
  const own = ++loads;
  const place = { view, show: byId("filter").value, search: byId("search").value };
  history.replaceState(null, "", `#${new URLSearchParams(place)}`);
  const found = await get("rows", { ...place, at, size: PAGE, ...(keep && topicOf(keep)) });
  if (own !== loads) return;
  page = found;
  position = page.position;
  for (const tab of byId("views").children) tab.setAttribute("aria-current", tab.dataset.view === view);
  byId("filter").hidden = view !== "pairs";
  fill(byId("measure"), VIEWS[view].measure);
  const empty = place.search ? "Nothing here matches the search." : VIEWS[view].empty;
  const items = page.rows.map((row, each) => listRow(row, each, () => inspect(row)));
  fill(byId("rows"), page.total ? items : h("li", { class: "empty" }, empty));
  const end = page.offset + page.rows.length;
  const order = { pairs: ", least certain first", words: ", dearest first" }[view] ?? "";
  fill(byId("range"), page.total && `${number(page.offset + 1)}–${number(end)} of ${number(page.total)}${order}`);
  byId("previous").disabled = page.offset === 0;
  byId("next").disabled = end >= page.total;
  inspect(keep ? page.kept : page.rows[position - page.offset]);
}

function go(at) {
  const bounded = Math.max(0, Math.min(at, page.total - 1));
  const row = page.rows[bounded - page.offset];
  if (row) inspect(row);
  else load(bounded).catch(showFailure);
}

function restart(next = view) {
  view = next;
  // Until the new list is here, a key must not decide on a row of the old one.
  current = undefined;
  load(0).catch(showFailure);
}

// `previous` is the verdict that this tab has seen. The server refuses if the file has another.
async function send(verb, topic, previous, verdict, done) {
  if (isBusy) return;
  isBusy = true;
  document.body.classList.add("busy");
  showOutcome(h("span", { class: "muted" }, "Solving again…"));
  try {
    const change = await post("decision", { ...topic, previous, verdict });
    const loading = done();
    showState(change.state);
    showChange(verb, change);
    await loading.catch(() => {}); // The decision is saved, and polling will mend the list.
  } catch (error) {
    await catchUp();
    throw error;
  } finally {
    isBusy = false;
    document.body.classList.remove("busy");
  }
}

async function decide(row, verdict, stay = false) {
  if (!row || row.verdict === verdict) return;
  const verb = { accepted: "Accepted", rejected: "Rejected" }[verdict] ?? "Retracted";
  await send(verb, topicOf(row), row.verdict, verdict, () => {
    steps.push({ topic: topicOf(row), before: row.verdict, after: verdict });
    // A decided row goes to the end of its list, so the next one takes its place.
    const isNext = !stay && [current, page.rows[position - page.offset]].every((each) => keyOf(each) === keyOf(row));
    return load(position, isNext ? undefined : stay ? row : current);
  });
}

async function undo() {
  const step = steps.last;
  if (!step || isBusy) return;
  try {
    await send("Undone", step.topic, step.after, step.before, () => {
      steps.pop();
      return load(position, step.topic);
    });
  } catch (error) {
    // A step that was overruled elsewhere must not block the ones before it.
    if (error.status === 409) steps.pop();
    byId("undo").disabled = !steps.last;
    showFailure(error);
  }
}

async function catchUp() {
  try {
    const seen = state;
    const next = await get("state");
    if (state !== seen) return;
    showState(next);
    if (next.revision === page.revision) return;
    await load(position, current);
    const text = seen ? "The page has caught up with a change made elsewhere." : `Decisions are saved to ${next.file}`;
    showOutcome(h("span", { class: "muted" }, text));
  } catch (error) {
    showProblem(error.message);
  }
}

async function poll() {
  if (!isBusy && !(state && document.hidden)) await catchUp();
  setTimeout(poll, POLL_MS);
}

function openExport() {
  const link = (extension) =>
    h(
      "a",
      { href: `api/export/${extension.slice(1)}`, download: "" },
      FORMATS[extension] ?? extension,
      h("span", { class: "iri" }, extension),
    );
  fill(byId("formats"), state.formats.map((extension) => h("li", {}, link(extension))));
  byId("export-dialog").showModal();
}

const BUTTONS = {
  add: () => openAdding(view === "words" ? "words" : "entities"),
  undo,
  export: openExport,
  help: () => byId("help-dialog").showModal(),
  previous: () => go(page.offset - PAGE),
  next: () => go(page.offset + PAGE),
};
const MOVES = {
  j: () => go(position + 1),
  k: () => go(position - 1),
  ArrowDown: () => go(position + 1),
  ArrowUp: () => go(position - 1),
  "]": BUTTONS.next,
  "[": BUTTONS.previous,
};
const KEYS = {
  ...MOVES,
  a: () => actions.decide(current, "accepted"),
  r: () => actions.decide(current, "rejected"),
  x: () => actions.decide(current, null),
  u: undo,
  n: BUTTONS.add,
  e: openExport,
  "?": BUTTONS.help,
  "/": () => byId("search").select(),
  1: () => restart("pairs"),
  2: () => restart("words"),
  3: () => restart("decisions"),
};

document.addEventListener("keydown", (event) => {
  if (!state || document.querySelector("dialog[open]")) return;
  if (event.target === byId("search") && ["Enter", "Escape", "ArrowDown"].includes(event.key)) {
    event.preventDefault();
    byId("rows").focus();
    return;
  }
  if (event.target.matches("input, select") && !event.target.closest("dialog")) return;
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  const act = isCommand ? event.key === "z" && !event.altKey && !event.shiftKey && undo : KEYS[event.key];
  // A key that is held down may move, but must not decide row after row.
  if (!act || (event.repeat && !MOVES[event.key])) return;
  event.preventDefault();
  act();
});

for (const [id, act] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => state && act());
for (const tab of byId("views").children) tab.addEventListener("click", () => restart(tab.dataset.view));
for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
byId("search").addEventListener("input", () => restart());
byId("filter").addEventListener("change", () => {
  restart();
  byId("filter").blur();
});
setUpAdding({
  accept: (row) => (row.verdict === "accepted" ? inspect(row) : decide(row, "accepted", true)),
  inspect,
});

byId("search").value = address.get("search") ?? "";
byId("filter").value = address.get("show");
byId("filter").value ||= "open";
poll();
