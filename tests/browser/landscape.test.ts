import { expect, test } from "vitest";
import { button, inAddress, linkOf, PHONE, visit } from "./support.ts";

const race = {
  objective: { kind: "skewed-power" },
  steps: 600,
  methods: [
    { kind: "first-explicit", stepSize: 0.1, damping: 0.9 },
    { kind: "gradient-descent", stepSize: 0.02 },
  ],
};

const frameOf = async (page) => (await inAddress(page)).view.frame;
const widthOf = async (page) => {
  const { x } = (await frameOf(page)) ?? {};
  return x && x[1] - x[0];
};
const relief = (page) => page.getByRole("switch", { name: "3D" });

test("the camera follows the timeline, and the frame is zoomed, panned, linked and reset", async () => {
  const page = await visit(await linkOf(race));
  const panel = page.locator(".landscape");
  await button(panel, "Follow").click();
  await expect.poll(() => panel.locator(".lenses .contours").count()).toBe(3);
  await page.getByRole("slider", { name: "Step", exact: true }).fill("500");
  await expect.poll(() => panel.locator(".scale").allTextContents()).toEqual([expect.stringMatching(/^× 10−[45]$/)]);
  expect(await panel.locator(".left-behind").allTextContents()).toEqual(["Gradient descent"]);
  await panel.locator(".contours").waitFor();
  await button(panel, "Follow").click();

  const { x, y, width, height } = await panel.locator(".plane").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.wheel(0, -100);
  await page.keyboard.down("Control");
  expect(await button(panel, "Reset frame").count()).toBe(0);
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(() => widthOf(page)).toBeGreaterThan(0);
  const wide = await widthOf(page);
  await page.keyboard.press("+");
  await expect.poll(() => widthOf(page)).toBeCloseTo(wide / 2);
  const [left] = (await frameOf(page)).x;
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await frameOf(page)).x[0]).toBeCloseTo(left + wide / 8, 1);
  expect((await inAddress(page)).start.kind).not.toBe("point");

  const trail = () => panel.locator(".trail").last().getAttribute("d");
  const drawn = await trail();
  await page.reload();
  await expect.poll(trail).toBe(drawn);
  await button(panel, "Reset frame").press("Enter");
  await expect.poll(() => frameOf(page)).toBeUndefined();
  expect(await panel.locator(":focus").count()).toBe(1);
  await page.mouse.click(x + width / 4, y + height / 4);
  await expect.poll(async () => (await inAddress(page)).start.x?.map(Math.sign)).toEqual([-1, 1]);
});

test("two fingers zoom the landscape, and under noise it shows the replicates", async () => {
  const noisy = { ...race, noise: { kind: "additive", variance: 0.01 }, replicates: 8 };
  const page = await visit(await linkOf(noisy), PHONE);
  const dots = async () => (await page.locator(".cloud").last().getAttribute("d")).split("M").length - 1;
  await expect.poll(dots).toBe(8);
  const { x, y, width, height } = await page.locator(".landscape .plane").boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, reach) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: reach ? [-1, 1].map((side) => ({ x: x + width / 2 + side * reach, y: y + height / 3 })) : [],
    });
  await touch("touchStart", 20);
  await touch("touchMove", 50);
  await expect.poll(() => widthOf(page)).toBeGreaterThan(0);
  const before = await widthOf(page);
  await touch("touchMove", 100);
  await touch("touchEnd");
  await expect.poll(() => widthOf(page)).toBeCloseTo(before / 2, 1);
});

/** In the page: the share of a screenshot that is not white. */
async function coveredShare(png) {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  return (4 * data.filter((blue, at) => at % 4 === 2 && blue < 248).length) / data.length;
}

test("a link to the 3D tab fills the panel with the surface, which turns, follows the timeline and can be lost", async () => {
  const page = await visit(await linkOf({ ...race, view: { tab: "surface" } }));
  expect(await relief(page).isChecked()).toBe(true);
  const surface = page.getByLabel("The function as a surface");
  const trail = () => page.locator(".landscape .overlay .trail").last().getAttribute("d");
  await expect.poll(async () => page.evaluate(coveredShare, [...(await surface.screenshot())])).toBeGreaterThan(0.45);
  const whole = await trail();
  await surface.press("ArrowLeft");
  await expect.poll(trail).not.toBe(whole);
  await button(page, "Turn right").click();
  await expect.poll(trail).toBe(whole);
  await page.getByRole("slider", { name: "Step", exact: true }).fill("3");
  await expect.poll(async () => (await trail()).length).toBeLessThan(whole.length / 2);

  await surface.evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await page.getByText("The browser stopped the 3D graphics").waitFor();
  await relief(page).click();
  expect(await surface.evaluate((canvas) => canvas.getContext("webgl2").isContextLost())).toBe(false);
});

test("the surface is loaded only on demand, and without WebGL the landscape stays flat", async () => {
  const page = await visit(await linkOf(race));
  const loaded = () =>
    page.evaluate('performance.getEntriesByType("resource").some(({ name }) => name.includes("surface"))');
  expect(await loaded()).toBe(false);
  await page.evaluate(`{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type) { return type === "2d" ? getContext.call(this, type) : null; };
  }`);
  await relief(page).click();
  await page.getByText("The 3D view needs WebGL 2").waitFor();
  await page.locator(".landscape .contours").waitFor();
  expect([await loaded(), await relief(page).isChecked()]).toEqual([true, false]);
});
