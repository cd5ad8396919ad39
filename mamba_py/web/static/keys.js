// Keys and clicks that act once, however they are repeated.

import { byId } from "./dom.js";
import { showHint } from "./status.js";

// `moves` may be held down. One of the `commands` must not act on row after row.
export function setUpKeys(moves, commands) {
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (document.querySelector("dialog[open]")) return;
    if (event.target === byId("search") && ["Enter", "Escape", "ArrowDown"].includes(event.key)) {
      event.preventDefault();
      byId("rows").focus();
      return;
    }
    if (event.target.matches("input, select") && !event.target.closest("dialog")) return;
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const isUndo = event.key === "z" && !event.altKey && !event.shiftKey;
    const act = isModified ? isUndo && commands.u : (moves[event.key] ?? commands[event.key]);
    if (!act || (event.repeat && !moves[event.key])) return;
    event.preventDefault();
    showHint();
    act();
  });

  // By the second click of two, another row's button may stand where the first one did.
  const onClick = (event) => {
    const isSecond = event.detail > 1 && event.target.closest(".once");
    showHint(isSecond && "A double click counts once.");
    if (!isSecond) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", onClick, { capture: true });
}
