import axe from "axe-core";
import { expect } from "vitest";

const RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

/** What axe finds on the page as it stands, one line for each element. */
export async function violations(page) {
  // Unlike a script tag, this passes a strict Content-Security-Policy.
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(`${axe.source};0`);
  const found = await page.evaluate(`axe.run({ runOnly: ${JSON.stringify(RULES)}, resultTypes: ["violations"] })`);
  return found.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary.replace(/\s+/g, " ")}`),
  );
}

/** Fails the test, which goes on, if axe finds anything in light or in dark. `what` names the view in the report. */
export async function expectAccessible(page, what = "the page") {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
    expect.soft(await violations(page), `${what}, ${colorScheme}`).toEqual([]);
  }
}
