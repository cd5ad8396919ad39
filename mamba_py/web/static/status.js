// The lines below the details: what the last step did, and why a key or click did nothing.

import { byId, fill, showOrHide } from "./dom.js";

const busyWith = new Set();

export function setBusy(reason, isBusy) {
  busyWith[isBusy ? "add" : "delete"](reason);
  document.body.classList.toggle("busy", busyWith.size > 0);
}

export function showOutcome(...content) {
  fill(byId("outcome"), content).className = "";
}

export function showFailure(error) {
  fill(byId("outcome"), error.message).className = "failed";
}

export function showHint(text) {
  showOrHide("hint", text);
}

export function showSaving(text) {
  showOrHide("saving", text);
}
