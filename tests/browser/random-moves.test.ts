import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { expectResultsOfAddress, openTab, visit } from "./support.ts";

const MOVES = Number(process.env.HDLAB_MOVES ?? 150);
const TYPED = ["0", "1", "3", "7", "0.5", "-1", "1e-3", "1/3", "40", "x", ""];
const FORMULAS = ["x^2 + y^4", "log(x) + y", "a|x| + z^2", "sum(i=1..n, p[i]^2)", "(x", "1", "norm(p)^1.5", "exp(x y)"];
// Moves that leave the page, or that ask for long work.
const AVOIDED =
  /Save|Open an|PNG|SVG|CSV|Copy|Run it|Tune all|Steps|Replicates|Dimension|values|Sweep|^and$|Choose a table|Figure 2/;

/** In the page: one move on the control that the first number picks, with a value that the second picks. */
function move({ picks: [which, how], typed, formulas, avoided }) {
  const nameOf = (control) =>
    control.getAttribute("aria-label") ?? control.labels?.[0]?.textContent.trim() ?? control.textContent;
  const scope = document.querySelector("dialog[open]") ?? document;
  const controls = [...scope.querySelectorAll("button, select, input, textarea, summary")].filter(
    (control) =>
      control.checkVisibility() && !control.disabled && !control.readOnly && !new RegExp(avoided).test(nameOf(control)),
  );
  const pick = (list, share) => list[Math.floor(share * list.length)];
  const control = pick(controls, which);
  if (!control.matches("select, textarea, [type=text], [type=range]")) {
    control.click();
    return nameOf(control);
  }
  if (control.matches("select"))
    control.value = pick(
      [...control.options].filter((option) => !option.disabled),
      how,
    ).value;
  else
    control.value =
      control.type === "range" ? Math.floor(how * control.max) : pick(control.type === "text" ? typed : formulas, how);
  for (const type of ["input", "change", "focusout"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return `${nameOf(control)} = ${control.value}`;
}

test("random moves cause no error, and the page still works after them", async ({ onTestFailed }) => {
  const random = randomLcg(Number(process.env.HDLAB_SEED ?? 1));
  const made = [];
  onTestFailed(() => console.log(made.slice(-25).join("\n")));
  const page = await visit();
  for (let count = 0; count < MOVES; count++) {
    made.push(
      await page.evaluate(move, {
        picks: [random(), random()],
        typed: TYPED,
        formulas: FORMULAS,
        avoided: AVOIDED.source,
      }),
    );
    await page.waitForTimeout(30);
    expect(await page.getByText(/could not be|broke off/).allTextContents()).toEqual([]);
  }
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: /^Figure 1/ }).click();
  await openTab(page, "Results");
  await expectResultsOfAddress(page);
});
