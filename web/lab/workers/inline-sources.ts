// The module and the worker's script, inside the bundle.
import { base64 } from "@scure/base";
import address from "../../../build/wasm/core.wasm?url";

export { default as Script } from "./browser-worker.ts?worker&inline";

export const compileModule = (): Promise<WebAssembly.Module> =>
  WebAssembly.compile(base64.decode(address.slice(address.indexOf(",") + 1)) as BufferSource);
