import { serveWorker } from "./worker.ts";

serveWorker();
