// Rewrites the parts of the manual that are made from the product.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../web/cli/serve.ts";
import { referencePage } from "./reference-page.ts";
import { builtCore } from "./typeset.ts";

writeFileSync("docs/catalog.md", referencePage((await builtCore()).catalog));

const browser = await chromium.launch({ executablePath: process.env.HDLAB_CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1400, height: 840 } });
await page.goto(await serve(pathToFileURL("dist/site/"), 0));
await page.locator(".contours path").first().waitFor();
await page.screenshot({ path: "docs/screenshot.png" });
await browser.close();
process.exit();
