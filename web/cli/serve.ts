import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { Refusal } from "../lab/document/document.ts";

export const USUAL_PORT = 4173;
const HOST = "127.0.0.1";

/** Serves `site` on this computer alone and returns its address. With no port given, any free one will do. */
export async function serve(site: URL, port?: number): Promise<string> {
  // `dev` looks files up on each request, so a rebuild needs no restart.
  const files = sirv(fileURLToPath(site), { dev: true, etag: true });
  const server = createServer((request, response) => {
    // The page asks for no ranges, and sirv throws on one that runs backwards.
    delete request.headers.range;
    files(request, response);
  });
  const listen = (at: number): Promise<unknown> => once(server.listen(at, HOST), "listening");
  await listen(port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined) return listen(0);
    throw new Refusal(`--port: cannot listen on ${port} (${error.code}). Choose another.`);
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
