// A list of steps that outlasts a reload of this tab, and a restart of the server.

const MOST = 1000;

export class KeptSteps {
  constructor(key) {
    this.key = key;
    this.all = JSON.parse(sessionStorage.getItem(key) ?? "[]");
  }

  add(step) {
    this.save([...this.all, step].slice(-MOST));
  }

  remove(id) {
    this.save(this.all.filter((step) => step.id !== id));
  }

  // What the browser has no room for lasts until the next reload, and the oldest steps go first.
  save(steps) {
    this.all = steps;
    for (let count = steps.length; count > 0; count >>= 1) {
      try {
        return sessionStorage.setItem(this.key, JSON.stringify(steps.slice(-count)));
      } catch {
        continue;
      }
    }
    sessionStorage.removeItem(this.key);
  }
}
