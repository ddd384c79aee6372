import { render } from "preact";
import workerCodeAddress from "../build/wasm/core.wasm?url";
import pageCodeAddress from "../build/wasm/page.wasm?url";

import { openPool } from "./engine/browser-host.ts";
import workerAddress from "./engine/browser-worker.ts?worker&url";
import { openPage } from "./pages.tsx";

const root = document.getElementById("app") as HTMLElement;

async function start(): Promise<void> {
  const bytesAt = (address: string) => async (): Promise<ArrayBuffer> => (await fetch(address)).arrayBuffer();
  const pool = await openPool({
    pageCode: bytesAt(pageCodeAddress),
    workerCode: bytesAt(workerCodeAddress),
    worker: workerAddress,
  });
  render(await openPage(pool), root);
  // The opening example needs no worker; the first thing that someone does may.
  addEventListener("pointerdown", () => pool.warmUp(), { once: true });
}

start().catch((error: Error) => {
  const advice =
    "It needs a browser with WebAssembly SIMD (Chrome 111, Firefox 115, Safari 16.4 or later). Try reloading.";
  render(<p class="fatal" role="alert">{`The lab could not start. ${advice} (${error.message})`}</p>, root);
});
