// Rewrites the parts of the manual, and the pictures and faces of the site, that are made from the product.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../web/cli/serve.ts";
import { filmRace } from "./pictures/race.ts";
import { atRest } from "./pictures/shots.ts";
import { instructorsTour, visitorsTour } from "./pictures/tours.ts";
import { languagePage, referencePage } from "./reference-page.ts";
import { builtCore } from "./typeset.ts";
import "./fonts.ts";

const core = await builtCore();
const LANGUAGE = "docs/reference/language.md";
writeFileSync("docs/reference/catalog.md", referencePage(core.catalog));
writeFileSync(LANGUAGE, languagePage(readFileSync(LANGUAGE, "utf8"), core));

const address = await serve(pathToFileURL("dist/site/"), 0);
const browser = await chromium.launch({ executablePath: process.env.HDLAB_CHROMIUM });
await filmRace(browser, address);
await visitorsTour(browser, address);
await instructorsTour(browser, address);

// The size that Open Graph's readers show uncropped.
const preview = await browser.newPage({ viewport: { width: 1200, height: 630 }, reducedMotion: "reduce" });
await preview.goto(address);
await atRest(preview);
await preview.screenshot({ path: "web/public/preview.png" });

const icon = await browser.newPage({ viewport: { width: 180, height: 180 } });
await icon.goto(`data:image/svg+xml,${encodeURIComponent(readFileSync("web/page/style/icon.svg", "utf8"))}`);
await icon.screenshot({ path: "web/public/icon.png", omitBackground: true });
await browser.close();
process.exit();
