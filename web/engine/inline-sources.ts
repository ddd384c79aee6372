// The module and the worker's script, inside the bundle. The whole core serves the calling thread too.
import { base64 } from "@scure/base";
import address from "../../build/wasm/core.wasm?url";

export { default as Script } from "./browser-worker.ts?worker&inline";

let compiled: Promise<WebAssembly.Module> | undefined;

export function workerCode(): Promise<WebAssembly.Module> {
  compiled ??= WebAssembly.compile(base64.decode(address.slice(address.indexOf(",") + 1)) as BufferSource);
  return compiled;
}

export const pageCode = workerCode;
