// Gives input to a reader in a child process, under caps on memory and time.
import { fork } from "node:child_process";
import { once } from "node:events";
import { documentsFrom, linksFrom } from "./mutations.ts";
import { readers } from "./readers.ts";

// 256 MB each for JavaScript's heap and the module's. Buffers are in neither, so the whole process has a cap too.
const CAPS = ["--max-old-space-size=256", "--wasm-max-mem-pages=4096"];
const MOST_MEGABYTES = 1000;
/** Of processor time, which a busy machine does not stretch. The clock only catches a hang. */
const MOST_SECONDS = 10;
const HANG_MS = 120_000;
const LONGEST_REFUSAL = 2000;

export async function inputsOf(pool, reader) {
  const { seeds, link } = readers[reader];
  return link ? linksFrom(await seeds(pool), link) : documentsFrom(await seeds(pool));
}

function faultOf({ outcome, message, seconds, megabytes }) {
  if (outcome === "fault") return message;
  if (seconds > MOST_SECONDS) return `It took ${seconds} s.`;
  if (megabytes > MOST_MEGABYTES) return `It took ${megabytes} MB.`;
  if (message?.length > LONGEST_REFUSAL) return `The refusal has ${message.length} characters: ${message.slice(0, 80)}`;
}

export class CappedReader {
  /** Resolves to `{ outcome, message, seconds }` for a result or a Refusal, and rejects for anything else. */
  async read(reader, text) {
    try {
      if (!this.child) {
        this.child = fork(new URL("reading-child.ts", import.meta.url), { execArgv: ["--import", "tsx", ...CAPS] });
        await this.answer();
      }
      this.child.send({ reader, text });
      const answer = await this.answer();
      const fault = faultOf(answer);
      if (fault) throw new Error(fault);
      return answer;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close() {
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }

  async answer() {
    const { child } = this;
    const over = new AbortController();
    const timer = setTimeout(() => child.kill("SIGKILL"), HANG_MS);
    const death = once(child, "exit", over).then(([code, signal]) => {
      throw new Error(signal === "SIGKILL" ? "It hung." : `The process ended with ${signal ?? code}.`);
    });
    try {
      return (await Promise.race([once(child, "message", over), death]))[0];
    } finally {
      clearTimeout(timer);
      over.abort();
    }
  }
}
