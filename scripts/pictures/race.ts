// The opening race as a small GIF. The page's clock is moved by hand, so a slow machine films the same race.
import { writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import gifenc from "gifenc";
import type { Browser } from "playwright-core";
import { PNG } from "pngjs";
import { atRest } from "./shots.ts";

const FRAME_MS = 170;
const LAST_FRAME_MS = 2500;
const COLOURS = 47;
const MOST_BYTES = 900_000;

/** Each frame holds only the pixels that differ from the frame before. */
function gifOf(frames: PNG[]): Uint8Array {
  const pixels = frames.map(({ data }) => Uint8Array.from(data));
  const palette = gifenc.quantize(Uint8Array.from(Buffer.concat(pixels.filter((_, at) => at % 8 === 0))), COLOURS);
  const indexed = pixels.map((rgba) => gifenc.applyPalette(rgba, palette));
  const clear = palette.length;
  const gif = gifenc.GIFEncoder();
  for (const [at, indices] of indexed.entries()) {
    const { width, height } = frames[at] as PNG;
    const changed = indices.map((index, pixel) => (index === indexed[at - 1]?.[pixel] ? clear : index));
    gif.writeFrame(changed, width, height, {
      palette: at === 0 ? [...palette, [0, 0, 0]] : undefined,
      delay: at === frames.length - 1 ? LAST_FRAME_MS : FRAME_MS,
      transparent: at > 0,
      transparentIndex: clear,
      dispose: 1,
    });
  }
  gif.finish();
  return gif.bytes();
}

export async function filmRace(browser: Browser, address: string): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1180, height: 560 } });
  await page.clock.install();
  await page.goto(address);
  await page.locator("#app .invitation").waitFor();
  await atRest(page);
  const [left, right] = await Promise.all(
    ["landscape", "convergence"].map((card) => page.locator(`#app .${card}`).boundingBox()),
  );
  if (!left || !right) throw new Error("The landscape and the chart are not both in sight.");
  const clip = { ...left, width: right.x + right.width - left.x };

  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await page.locator("#app .play").dispatchEvent("click");
  const frames: PNG[] = [];
  do {
    await page.clock.runFor(FRAME_MS);
    // The workers keep their own time.
    await pause(100);
    frames.push(PNG.sync.read(await page.screenshot({ clip })));
  } while (await page.getByRole("button", { name: "Pause" }).isVisible());
  await page.clock.resume();
  await atRest(page);
  frames.push(PNG.sync.read(await page.screenshot({ clip })));
  await page.close();

  const bytes = gifOf(frames);
  if (bytes.length > MOST_BYTES) throw new Error(`The race's film has ${bytes.length} bytes, which is too many.`);
  writeFileSync("docs/pictures/race.gif", bytes);
}
