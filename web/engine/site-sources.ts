// The modules and the worker's script, as files of the site.
import workerCodeAddress from "../../build/wasm/core.wasm?url";
import pageCodeAddress from "../../build/wasm/page.wasm?url";

export { default as Script } from "./browser-worker.ts?worker";

/** From bytes, as not every host gives the content type that streaming needs. */
async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The host answered ${response.status} for the WebAssembly module.`);
  return WebAssembly.compile(await response.arrayBuffer());
}

let compiled: WebAssembly.Module | undefined;

export const pageCode = (): Promise<WebAssembly.Module> => compile(pageCodeAddress);
export const workerCode = async (): Promise<WebAssembly.Module> => (compiled ??= await compile(workerCodeAddress));
