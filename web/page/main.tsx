import { render } from "preact";
import { openPool } from "../lab/workers/browser-host.ts";
import { openPage } from "./pages.tsx";
import { replaceStill } from "./still.ts";
import { guardDoubleClicks } from "./ui/double-click.ts";

/** Lets the first view load and draw before the rest of the site is fetched. */
const OFFLINE_DELAY_MS = 1000;

async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register("sw.js");
}

async function start(): Promise<void> {
  const pool = await openPool();
  const page = await openPage(pool);
  const root = document.getElementById("app") as HTMLElement;
  // The guard takes any early error for a failure, even one from a browser's extension.
  root.textContent = "";
  render(page, root);
  replaceStill(root);
  guardDoubleClicks();
  // The opening example needs no worker; the first thing that someone does may.
  addEventListener("pointerdown", () => pool.warmUp(), { once: true });
  // Without HTTPS or storage there is no service worker, and the lab works online as before.
  if (import.meta.env.MODE === "production") setTimeout(() => keepForOffline().catch(() => {}), OFFLINE_DELAY_MS);
}

if (isAble) start().catch((error: Error) => cannotStart(error.message));
