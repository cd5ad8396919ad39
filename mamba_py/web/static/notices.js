// The banners above the page: what is wrong with the file, and what has left it.

import { get, post } from "./api.js";
import { submit } from "./deciding.js";
import { byId, counted, fill, folded, h, link, onceButton, showOrHide } from "./dom.js";
import { inspect, showView } from "./list.js";
import { title } from "./rows.js";
import { showFailure } from "./status.js";

let shownFor;

export function showProblem(text) {
  if (byId("problem").textContent !== (text ?? "")) showOrHide("problem", text);
}

export function showNotices(state) {
  showProblem(state.problem);
  const key = `${state.revision} ${state.vanished}`;
  if (key === shownFor) return;
  shownFor = key;
  showIdle(state);
  if (!state.vanished) byId("vanished").hidden = true;
  else {
    get("vanished").then(
      (lost) => key === shownFor && showVanished(state.file, lost),
      () => (shownFor = undefined),
    );
  }
}

function showIdle({ file, idle, obsolete, strays }) {
  const seeing = (text) => h("li", {}, `${text} `, link("See the decisions", () => showView("decisions")));
  const items = [
    ...idle.map((note) => h("li", {}, `${file}, ${note}.`)),
    obsolete && seeing(`Obsolete terms are named by ${counted(obsolete, "decision")}.`),
    strays && seeing(`Something that the ontologies do not have is named by ${counted(strays, "decision")}.`),
  ].filter(Boolean);
  fill(byId("idle"), items).hidden = !items.length;
}

function showVanished(file, lost) {
  const changes = lost.map(({ change }) => change);
  const item = ({ row, change }) => {
    const what = change.verdict === change.previous ? "the comment on" : (change.verdict ?? "retracted");
    return h("li", {}, link(`${what} ${title(row)}`, () => inspect(row)));
  };
  const restore = () => submit({ changes, verb: "Restored", is_confirmed: true });
  const topics = changes.map(({ subject, source, target, relation }) => [subject, source, target, relation]);
  const dismiss = () => post("dismiss", topics).then(showNotices, showFailure);
  fill(
    byId("vanished"),
    h(
      "div",
      {},
      h("strong", {}, `${counted(lost.length, "decision")} vanished from ${file}. `),
      "Perhaps an editor saved an older copy, or the file was moved.",
      h("ul", { class: "changes" }, folded(lost, item)),
    ),
    h("div", { class: "actions" }, onceButton("", { onclick: dismiss }, "Let them go"), onceButton("accept", { onclick: restore }, "Restore")),
  ).hidden = !lost.length;
}
