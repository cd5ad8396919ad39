// Steps on their way to the server: one at a time, in order, and each until it is answered.
// The server knows a step by its `id`, so sending it again does no harm.

import { post } from "./api.js";
import { number, pause } from "./dom.js";
import { KeptSteps } from "./kept.js";
import { setBusy, showSaving } from "./status.js";

const PATIENCE_MS = 20_000;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;

// `crypto.randomUUID` is missing where the page is served over plain HTTP to another machine.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  // `carryOut(step)` does all that a step needs, and uses `deliver` for it.
  constructor(review, carryOut) {
    this.review = review;
    this.carryOut = carryOut;
    this.kept = new KeptSteps(`outbox:${review}`);
    this.last = Promise.resolve();
  }

  get waiting() {
    return this.kept.all;
  }

  // Takes up what a reload interrupted.
  resume() {
    for (const step of this.waiting) this.queue({ ...step, is_resent: true });
  }

  add(given) {
    const step = { ...given, id: newId() };
    this.kept.add(step);
    return this.queue(step);
  }

  queue(step) {
    this.show();
    const turn = this.last
      .then(() => this.carryOut(step))
      .finally(() => {
        this.kept.remove(step.id);
        this.show();
      });
    this.last = turn.catch(reportError);
    return turn;
  }

  async deliver(step) {
    let body = { ...step, review: this.review };
    for (let delay = FIRST_RETRY_MS; ; delay = Math.min(2 * delay, LONGEST_RETRY_MS)) {
      try {
        return await post("decision", body, AbortSignal.timeout(PATIENCE_MS));
      } catch (error) {
        if (error.status) throw error;
      }
      this.show("No answer yet; asking again…");
      body = { ...body, is_resent: true };
      await pause(delay);
    }
  }

  show(text = "Saving…") {
    const count = this.waiting.length;
    setBusy("outbox", count > 0);
    showSaving(count && `${text}${count > 1 ? ` ${number(count - 1)} more waiting.` : ""}`);
  }
}
