// Accepting all the correspondences that are left above a confidence, in one step.

import { get } from "./api.js";
import { allSaved, submit } from "./deciding.js";
import { byId, counted, fill, number } from "./dom.js";
import { showFailure } from "./status.js";
import { changeOf } from "./topics.js";

// As they were when the dialog opened: the step names the very pairs that she saw counted.
let undecided = [];

function chosen() {
  const { valueAsNumber: least, validity } = byId("bulk-least");
  return validity.valid ? undecided.filter(({ confidence }) => confidence >= least) : [];
}

function showCount() {
  const count = chosen().length;
  fill(byId("bulk-note"), `That is ${number(count)} of the ${counted(undecided.length, "undecided correspondence")} in the whole alignment. One undo takes them all back.`);
  fill(byId("bulk-accept"), `Accept ${number(count)}`).disabled = !count;
}

export async function openBulk() {
  try {
    await allSaved();
    undecided = await get("undecided");
  } catch (error) {
    return showFailure(error);
  }
  showCount();
  byId("bulk-dialog").showModal();
  byId("bulk-least").select();
}

export function setUpBulk() {
  byId("bulk-least").addEventListener("input", showCount);
  byId("bulk-form").addEventListener("submit", (event) => {
    event.preventDefault();
    submit({ changes: chosen().map((pair) => changeOf({ ...pair, verdict: null }, "accepted")) });
    byId("bulk-dialog").close();
  });
}
