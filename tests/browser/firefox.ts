import puppeteer from "puppeteer-core";
import { onTestFinished } from "vitest";

export async function firefoxPage() {
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.HDLAB_FIREFOX,
    timeout: 120_000,
  });
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1400, height: 900 });
  return page;
}
