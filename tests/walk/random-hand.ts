// This function runs in the page, and sees only what steady-page.ts has put there.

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
  holdWork();
  for (const [which, how] of picks) {
    beginMove(which);
    const scope = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document;
    const controls = [...scope.querySelectorAll("button, select, input, textarea, summary")].filter(usable);
    const choices = controls.map((control) => nameOf(control).slice(0, 60));
    const [control, name] = [pick(controls, which), pick(choices, which)];
    if (control.matches("button, summary, [type=checkbox], [type=radio]")) {
      made.push({ move: name, choices });
      control.click();
    } else {
      control.value = newValueOf(control, how);
      made.push({ move: `${name} = ${control.value}`, choices });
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
