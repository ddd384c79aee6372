// Reads what its parent sends, and tells how that ended.

import { Refusal } from "../../web/lab/document/document.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { readers } from "./readers.ts";

const pool = await openPool(new URL("../../dist/cli/", import.meta.url), 0);

async function outcomeOf(reader, text) {
  try {
    await readers[reader].read(pool, text);
    return { outcome: "result" };
  } catch (error) {
    return error instanceof Refusal
      ? { outcome: "refusal", message: error.message }
      : { outcome: "fault", message: error.stack ?? String(error) };
  }
}

process.on("message", async ({ reader, text }) => {
  const before = process.cpuUsage();
  const outcome = await outcomeOf(reader, text);
  const { user, system } = process.cpuUsage(before);
  process.send({ ...outcome, seconds: (user + system) / 1e6, megabytes: process.memoryUsage.rss() / 1e6 });
});
process.send("ready");
