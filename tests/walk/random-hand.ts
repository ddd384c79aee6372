// These functions run in the page, and see nothing else of this file.

/** Before the page's own scripts: counts the work under way, and keeps the moves from leaving the lab. */
export function prepare() {
  const timers = new Set();
  const calls = new Set();
  const { setTimeout: set, clearTimeout: clear } = window;
  window.setTimeout = (action, delay = 0) => {
    const id = set(() => {
      timers.delete(id);
      action();
    }, delay);
    // Longer ones take a message away.
    if (delay < 500) timers.add(id);
    return id;
  };
  window.clearTimeout = (id) => timers.delete(id) + clear(id);
  const { postMessage } = Worker.prototype;
  // A worker answers each message once.
  Worker.prototype.postMessage = function (...given) {
    const call = {};
    calls.add(call);
    this.unanswered = [...(this.unanswered ?? []), call];
    this.onmessage ??= () => calls.delete(this.unanswered.shift());
    postMessage.apply(this, given);
  };
  // One that is ended in the middle of a long step answers none.
  const { terminate } = Worker.prototype;
  Worker.prototype.terminate = function () {
    for (const call of this.unanswered ?? []) calls.delete(call);
    terminate.call(this);
  };
  for (const [owner, name] of [
    [Response.prototype, "arrayBuffer"],
    [Response.prototype, "text"],
    [window, "fetch"],
    [WebAssembly, "compile"],
    [Clipboard.prototype, "writeText"],
  ]) {
    const plain = owner[name];
    owner[name] = function (...given) {
      const call = plain.apply(this, given).finally(() => calls.delete(call));
      calls.add(call);
      return call;
    };
  }

  for (const [owner, name, ends] of [
    [IDBFactory.prototype, "open", ["success", "error"]],
    [IDBDatabase.prototype, "transaction", ["complete", "abort"]],
  ]) {
    const plain = owner[name];
    owner[name] = function (...given) {
      const call = plain.apply(this, given);
      calls.add(call);
      for (const end of ends) call.addEventListener(end, () => calls.delete(call));
      return call;
    };
  }

  // In a hurry each look at the clock takes a second, so work that is cut into slices gets equally far on any machine.
  const now = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => {
    if (window.isHurried) skipped += 1000;
    return now() + skipped;
  };

  /** True after three frames in a row with nothing under way; false as soon as the address is another. */
  window.restsAt = async (hash) => {
    const start = Date.now();
    for (let idle = 0; idle < 3 && location.hash === hash; idle++) {
      if (Date.now() - start > 120_000) throw new Error(`${timers.size} timers and ${calls.size} calls never ended.`);
      await new Promise(requestAnimationFrame);
      if (timers.size + calls.size > 0 || document.querySelector(".loading")) idle = -1;
    }
    return location.hash === hash;
  };

  navigation.addEventListener("navigate", (event) => {
    if (!event.destination.sameDocument || /#(assignment|submission|grading)/.test(event.destination.url))
      event.preventDefault();
  });
  window.open = () => null;
}

/**
 * Makes a move for each of `picks`, until one brings in code that must load. Each pick is two shares: which control,
 * and what value. With no `gap`, no timer or worker gets a turn in between, so the moves do not depend on their speed.
 */
export async function makeMoves({ picks, gap }) {
  const typed = ["0", "1", "3", "7", "0.5", "-1", "1e-3", "1/3", "40", "x", ""];
  const formulas = [
    "x^2 + y^4",
    "log(x) + y",
    "a|x| + z^2",
    "sum(i=1..n, p[i]^2)",
    "(x",
    "1",
    "norm(p)^1.5",
    "exp(x y)",
  ];
  // These ask for long work, or their effect depends on the clock.
  const avoided = /^(Play|PNG|CSV|Tune all|Figure 2|Check)/;
  const sizes = /^(Steps|Replicates|Dimension)/;

  const pick = (list, share) => list[Math.floor(share * list.length)];
  const nameOf = (control) => control.ariaLabel ?? control.labels?.[0]?.textContent.trim() ?? control.textContent;
  const usable = (control) =>
    control.checkVisibility() &&
    !control.matches(":disabled, [readonly], [type=file], .activity *, .notices *") &&
    !avoided.test(nameOf(control));
  const newValueOf = (control, how) => {
    if (control.matches("select")) return pick([...control.querySelectorAll("option:enabled")], how)?.value;
    if (control.type === "range") return Math.floor(how * control.max * (sizes.test(nameOf(control)) ? 0.3 : 1));
    return pick(control.matches("textarea") ? formulas : typed, how);
  };

  const made = [];
  window.isHurried = gap === 0;
  for (const [which, how] of picks) {
    const scope = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document;
    const control = pick([...scope.querySelectorAll("button, select, input, textarea, summary")].filter(usable), which);
    const name = nameOf(control).slice(0, 60);
    if (control.matches("button, summary, [type=checkbox], [type=radio]")) {
      made.push(name);
      control.click();
    } else {
      control.value = newValueOf(control, how);
      made.push(`${name} = ${control.value}`);
      for (const type of ["input", "change", "focusout"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
    // Lets Preact render.
    for (let turn = 0; turn < 100; turn++) await undefined;
    if (gap > 0) await new Promise((resume) => setTimeout(resume, gap * how));
    if (document.querySelector(".loading")) break;
  }
  window.isHurried = false;
  return made;
}
