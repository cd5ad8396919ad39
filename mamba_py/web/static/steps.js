// The steps that this tab can undo. They outlast a reload, and a restart of the server.

const KEPT = 1000;

export class Steps {
  constructor(review) {
    this.key = `steps:${review}`;
    this.steps = JSON.parse(sessionStorage.getItem(this.key) ?? "[]");
  }

  get last() {
    return this.steps.at(-1);
  }

  push(step) {
    this.save([...this.steps, step].slice(-KEPT));
  }

  pop() {
    this.save(this.steps.slice(0, -1));
  }

  save(steps) {
    this.steps = steps;
    sessionStorage.setItem(this.key, JSON.stringify(steps));
  }
}
