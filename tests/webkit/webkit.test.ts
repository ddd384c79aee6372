import { Key } from "selenium-webdriver";
import { afterAll, expect, test } from "vitest";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { decodeLink, encodeFragment } from "../../web/lab/links/link.ts";
import { ALIGNED, edgesOfSymbols, expectAligned } from "../browser/aligned-rows.ts";
import { comlink, finalValues, kernelCases, request, wanted } from "../browser/released-bits.ts";
import { openHost } from "../browser/site.ts";
import { assignment, curvatureOf, open, withTask } from "../web/course.ts";
import { scratchFile, webkitPage } from "./driver.ts";

const host = await openHost();
afterAll(() => host.close());

const byText = (page, text) => page.findElement({ xpath: `//button[normalize-space()="${text}" and not(@disabled)]` });
const byLabel = (page, label) =>
  page.findElement({
    xpath: `//*[@aria-label="${label}"][not(@type="range")] | //label[contains(., "${label}")]//input | //*[@id=//label[contains(., "${label}")]/@for]`,
  });
const shows = (page, text) => expect.poll(() => page.executeScript("return document.body.innerText")).toContain(text);

async function enter(page, slider, text) {
  const box = await page.findElement({ css: `input[type=range][aria-label*="${slider}"] + input` });
  await page.executeScript("arguments[0].focus(); arguments[0].select()", box);
  await page.actions().sendKeys(text, Key.ENTER).perform();
}

async function openLab(address = host.address) {
  const page = await webkitPage();
  await page.get(address);
  await page.findElement({ css: '.convergence[aria-busy="false"]' });
  return page;
}

async function signIn(of, student) {
  const page = await webkitPage();
  await page.get(`${host.address}#${await encodeFragment(studentCopy(of), "assignment")}`);
  await byLabel(page, "Your student id").sendKeys(student);
  await byText(page, "Continue").click();
  await byText(page, "Yes, start").click();
  await page.findElement({ css: "nav[aria-label=Tasks]" });
  return page;
}

test("WebKit gives the released bits, and its kernels those of the tape", async () => {
  const page = await openLab();
  await page.executeScript(comlink);
  expect(JSON.parse(await page.executeScript(finalValues, request))).toEqual(wanted);
  const cases = await kernelCases();
  expect(JSON.parse(await page.executeScript(finalValues, cases.request))).toEqual(cases.onTape);
});

test("Share puts the link of the edited experiment on the clipboard", async () => {
  const page = await openLab();
  await enter(page, "Dimension", "6");
  await page.findElement({ css: '.convergence[aria-busy="false"]' });
  await byText(page, "Share").click();
  await byText(page, "Copy the link").click();
  await shows(page, "Link copied.");
  await page.executeScript('document.querySelector("dialog").append(document.createElement("textarea"))');
  const box = page.findElement({ css: "dialog > textarea" });
  await box.sendKeys(Key.chord(Key.CONTROL, "v"));
  await expect.poll(() => box.getAttribute("value")).toContain(host.address);
  expect(JSON.parse(await decodeLink(await box.getAttribute("value"))).dimension).toBe(6);
});

test("a student meets a goal and hands in, and the grading desk scores it", async () => {
  const page = await signIn(assignment, "s001");
  await enter(page, "Step size", `1/${curvatureOf("s001")}`);
  await shows(page, "Goal met.");
  await byText(page, "Hand in").click();
  const submission = await byLabel(page, "Link to the submission").getAttribute("value");

  const desk = await openLab();
  await desk.findElement({ css: "input[type=file]" }).sendKeys(scratchFile("lab.json", JSON.stringify(assignment)));
  await desk.findElement({ css: '[aria-label="Assignment editor"]' });
  await byText(desk, "Assignments").click();
  await byText(desk, "Grade").click();
  await byText(desk, "Choose a folder");
  await desk
    .findElement({ css: "input[type=file][multiple]:not([webkitdirectory])" })
    .sendKeys(scratchFile("s001.txt", submission));
  expect(await desk.findElement({ css: ".class-table td > b" }).getText()).toBe("3");
});

test("the rows of an align meet at their equals signs", async () => {
  const page = await signIn(await open(withTask(0, { text: ALIGNED })), "s001");
  await page.findElement({ css: "mtr" });
  expectAligned(await page.executeScript(edgesOfSymbols));
});
