// Rewrites the parts of the manual, and the pictures of the site, that are made from the product.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../web/cli/serve.ts";
import { referencePage } from "./reference-page.ts";
import { builtCore } from "./typeset.ts";

writeFileSync("docs/reference/catalog.md", referencePage((await builtCore()).catalog));

const browser = await chromium.launch({ executablePath: process.env.HDLAB_CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1400, height: 840 } });
await page.goto(await serve(pathToFileURL("dist/site/"), 0));
await page.locator(".contours path").first().waitFor();
await page.screenshot({ path: "docs/screenshot.png" });

// The size that Open Graph's readers show uncropped.
const preview = await browser.newPage({ viewport: { width: 1200, height: 630 } });
await preview.goto(page.url());
await preview.locator(".contours path").first().waitFor();
await preview.screenshot({ path: "web/public/preview.png" });

const icon = await browser.newPage({ viewport: { width: 180, height: 180 } });
await icon.goto(`data:image/svg+xml,${encodeURIComponent(readFileSync("web/page/style/icon.svg", "utf8"))}`);
await icon.screenshot({ path: "web/public/icon.png", omitBackground: true });
await browser.close();
process.exit();
