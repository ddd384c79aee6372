import { expect, test } from "vitest";
import { runsOf } from "../web/support.ts";
import { linkOf, visit } from "./support.ts";

test("a large map has a pixel for each cell, brighter where the gap is lower", async () => {
  const [columns, rows] = [120, 90];
  const document = {
    objective: { kind: "quadratic" },
    steps: 5,
    methods: [{ kind: "first-explicit", stepSize: 0.01, damping: 1 }],
    sweep: [
      { path: "methods.0.stepSize", from: 1e-3, to: 0.02, count: columns },
      { path: "methods.0.damping", from: 0.1, to: 100, count: rows },
    ],
    view: { tab: "sweep" },
  };
  const page = await visit(await linkOf(document));
  const byGap = (await runsOf(document)).sort((a, b) => a.f - b.f);
  const coloursAt = (cells) =>
    page.locator(".cells image").evaluate(async (element, cells) => {
      const image = Object.assign(new Image(), { src: element.href.baseVal });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const colours = cells.map(([i, j]) => String(context.getImageData(i, image.height - 1 - j, 1, 1).data));
      return [image.width, image.height, ...colours];
    }, cells);
  // The two ends of Viridis.
  await expect
    .poll(() => coloursAt([byGap[0].cell, byGap.at(-1).cell]))
    .toEqual([columns, rows, "253,231,37,255", "68,1,84,255"]);
});
