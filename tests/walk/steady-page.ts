// These functions run in the page before its own scripts, and see nothing else of this file.
// They make the page go through the same states on any machine, however fast it is.

/** Chance, the date and the clock follow from the moves alone. */
export function steadyChanceAndTime() {
  let state = 1;
  let date = Date.UTC(2030, 0);
  Math.random = () => {
    state = (48271 * state) % (2 ** 31 - 1);
    return state / 2 ** 31;
  };
  crypto.getRandomValues = (numbers) => {
    numbers.set(numbers.map(() => Math.random() * 2 ** 32));
    return numbers;
  };
  Date.now = () => date;
  // Each message to a worker draws numbers too, and a slow machine sends more, so each move has a seed of its own.
  window.beginMove = (share) => {
    state = Math.ceil(share * 2 ** 30) + 1;
    date += 1000;
  };
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });

  // In a hurry each look at the clock takes a second, so work that is cut into slices gets equally far on any machine.
  const now = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => {
    if (window.isHurried) skipped += 1000;
    return now() + skipped;
  };
}

/**
 * Counts the work under way, which is of three kinds: calls to the browser, timers, and questions to workers. If it is
 * `ordered`, timers wait for the calls and workers' answers wait for both. So an Undo or a link always arrives before
 * the results of the experiment that it replaces.
 */
export function steadyWork(ordered) {
  const { setTimeout: set, clearTimeout: clear } = window;
  const [calls, timers, workers] = [new Set(), new Map(), new Set()];
  /** The address that the test has found short enough to compute. At any other, the work waits. */
  let judged = location.hash;

  const { port1: turns, port2: wake } = new MessageChannel();
  turns.onmessage = () => {
    if (ordered && (calls.size > 0 || judged !== location.hash)) return;
    const [id, due] = [...timers].find(([, { isDue }]) => isDue) ?? [];
    const isTimersTurn = ordered && [...timers.values()].some(({ delay }) => delay <= 0);
    const worker = [...workers].find(({ answers }) => answers.length > 0);
    if (!due && (isTimersTurn || !worker)) return;
    wake.postMessage(0);
    if (!due) return worker.deliver();
    timers.delete(id);
    due.action();
  };

  window.setTimeout = (action, delay = 0) => {
    // Longer ones take a message away, or give up waiting.
    if (delay >= 500) return set(action, delay);
    const timer = { action, delay };
    const id = set(() => {
      timer.isDue = true;
      wake.postMessage(0);
    }, delay);
    timers.set(id, timer);
    return id;
  };
  window.clearTimeout = (id) => {
    clear(id);
    if (timers.delete(id)) wake.postMessage(0);
  };

  // A worker answers each message once, unless it is ended in the middle of a long step.
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      Object.assign(this, { unanswered: 0, answers: [] });
      workers.add(this);
      this.addEventListener("message", (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        this.answers.push(event.data);
        wake.postMessage(0);
      });
    }
    postMessage(...given) {
      this.unanswered++;
      super.postMessage(...given);
    }
    deliver() {
      this.unanswered--;
      this.dispatchEvent(new MessageEvent("message", { data: this.answers.shift() }));
    }
    terminate() {
      workers.delete(this);
      super.terminate();
    }
  };

  const firstOf = (target, ...types) =>
    new Promise((resume) => {
      for (const type of types) target.addEventListener(type, resume, { once: true });
    });
  const isInHistory = (steps) => navigation.entries()[navigation.currentEntry.index + steps];
  const settling = (promise) => promise.catch(() => {});
  for (const [owner, name, endOf] of [
    [Response.prototype, "arrayBuffer", settling],
    [Response.prototype, "text", settling],
    [window, "fetch", settling],
    [WebAssembly, "compile", settling],
    [Clipboard.prototype, "writeText", settling],
    [IDBFactory.prototype, "open", (request) => firstOf(request, "success", "error")],
    [IDBDatabase.prototype, "transaction", (transaction) => firstOf(transaction, "complete", "abort")],
    // The page waits two seconds for an entry that the browser has forgotten.
    [
      history,
      "go",
      (_, steps) => (isInHistory(steps) ? firstOf(window, "popstate") : new Promise((end) => set(end, 2100))),
    ],
  ]) {
    const plain = owner[name];
    owner[name] = function (...given) {
      const result = plain.apply(this, given);
      const call = endOf(result, ...given).then(() => {
        calls.delete(call);
        wake.postMessage(0);
      });
      calls.add(call);
      return result;
    };
  }

  const questions = () => [...workers].reduce((sum, { unanswered }) => sum + unanswered, 0);
  async function threeFramesWithout(isBusy) {
    const start = performance.now();
    for (let idle = 0; idle < 3; idle = isBusy() ? 0 : idle + 1) {
      if (performance.now() - start > 120_000)
        throw new Error(`${calls.size} calls, ${timers.size} timers and ${questions()} questions never ended.`);
      await new Promise(requestAnimationFrame);
    }
  }
  const isLoading = () => calls.size > 0 || document.querySelector(".loading") !== null;

  window.holdWork = () => {
    judged = null;
  };
  /** The address, once it has taken in all that was done. */
  window.lastAddress = () => threeFramesWithout(isLoading).then(() => location.hash);
  /** Lets the page compute. True once nothing is under way; false as soon as the address is another. */
  window.restsAt = async (hash) => {
    judged = hash;
    wake.postMessage(0);
    await threeFramesWithout(() => location.hash === hash && (isLoading() || timers.size + questions() > 0));
    return location.hash === hash;
  };
}

export function stayInLab() {
  navigation.addEventListener("navigate", (event) => {
    if (!event.destination.sameDocument || /#(assignment|submission|grading)/.test(event.destination.url))
      event.preventDefault();
  });
  window.open = () => null;
}
