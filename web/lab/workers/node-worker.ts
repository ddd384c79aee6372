import { type MessagePort, parentPort } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { serveWorker } from "./worker.ts";

serveWorker(nodeEndpoint(parentPort as MessagePort));
