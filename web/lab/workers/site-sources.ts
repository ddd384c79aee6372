// The module and the worker's script, as files of the site.
import address from "../../../build/wasm/core.wasm?url";

export { default as Script } from "./browser-worker.ts?worker";

/** From bytes, as not every host gives the content type that streaming needs. */
export async function compileModule(): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The host answered ${response.status} for the WebAssembly module.`);
  return WebAssembly.compile(await response.arrayBuffer());
}
