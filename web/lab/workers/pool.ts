import type { Reading } from "../document/document.ts";
import { type OwnData, Refusal } from "../document/document.ts";
import type { ReadFile } from "../tables/file.ts";
import { untilAborted } from "./aborts.ts";
import type { Core } from "./core.ts";
import { DataStore, MOST_BYTES_WITH_DATA } from "./data.ts";
import { Executor, type Slice, type Start, type TaskName, type Tasks } from "./executor.ts";
import { Interrupted, startWorker, type Thread, type Workers } from "./worker-thread.ts";

/** All that differs between a browser and Node. */
export interface Host extends Workers {
  /** The calling thread's own instance. */
  core: Core;
  /** 0 keeps all work on the calling thread. */
  workers: number;
  /** Jobs estimated at less than this stay on the calling thread, as a worker would take longer to answer. */
  localSeconds: number;
}

export interface TaskOptions<Name extends TaskName> {
  text: string;
  /** The estimate for the whole job that this task belongs to. */
  seconds: number;
  signal?: AbortSignal;
  onSlice?(output: Tasks[Name]["output"]): void;
}

// A task's slices grow from the first length to the last, so that a fresh edit shows or is dropped soon.
const FIRST_SLICE_MS = 6;
const LONGEST_SLICE_MS = 24;
/** Each worker holds a table and its design, so fewer share the work on a large one: about a gigabyte in all. */
const MOST_VALUES_IN_WORKERS = 6e7;

/** An aborted slice may go on for about as long as it takes to start another worker and give it the table. */
const PATIENCE_MS = 100;
const VALUES_GIVEN_IN_A_MS = 20_000;

async function againIfInterrupted<T>(work: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
    }
  }
}

/** The core on the calling thread, and the workers that share its long jobs. */
export class Pool {
  readonly core: Core;
  readonly data: DataStore;
  private readonly local: Thread;
  private threads: Thread[] = [];
  private nextId = 0;

  constructor(private readonly host: Host) {
    this.core = host.core;
    this.data = new DataStore(host.core, (text, seconds, use, signal) =>
      this.onThread({ text, seconds, signal }, ({ recipient }) => use(recipient)),
    );
    const executor = new Executor(host.core);
    this.local = {
      advance: executor.advance.bind(executor),
      drop: (id) => executor.drop(id),
      terminate() {},
      tasks: 0,
    };
  }

  /** How many threads share a job of this length. */
  threadsFor(seconds: number): number {
    return this.staysLocal(seconds) ? 1 : this.host.workers;
  }

  /** Starts a worker ahead of need. */
  warmUp(): void {
    this.leastBusy(this.host.workers);
  }

  /** Runs a task to its end and returns its last output. Rejects with the signal's reason once it aborts. */
  async run<Name extends TaskName>(
    name: Name,
    input: Tasks[Name]["input"],
    { text, seconds, signal, onSlice }: TaskOptions<Name>,
  ): Promise<Tasks[Name]["output"]> {
    signal?.throwIfAborted();
    if (!this.data.isSolved(text)) await this.data.solve(text, signal);
    return this.onThread({ text, seconds, signal }, async (thread) => {
      if (thread.recipient) await this.data.supply(thread.recipient, text);
      signal?.throwIfAborted();
      const id = this.nextId++;
      let start: Start<Name> | undefined = { name, input, text: thread.text === text ? undefined : text };
      let done = false;
      thread.text = text;
      try {
        for (let length = FIRST_SLICE_MS; ; length = Math.min(2 * length, LONGEST_SLICE_MS)) {
          const slice = (await thread.advance(id, length, start, signal)) as Slice<Name>;
          start = undefined;
          done = slice.done;
          signal?.throwIfAborted();
          onSlice?.(slice.output);
          if (done) return slice.output;
          if (thread === this.local) await new Promise((resume) => setTimeout(resume));
        }
      } finally {
        if (!done) thread.drop(id);
      }
    });
  }

  /** Does `tableInFile` in a worker. Throws a Refusal. */
  async readTable(file: Blob, reading: Reading, wants?: OwnData): Promise<ReadFile> {
    if (file.size > MOST_BYTES_WITH_DATA)
      throw new Refusal(`The file is larger than the limit of ${MOST_BYTES_WITH_DATA / 1e6} MB.`);
    const read = await againIfInterrupted(async () =>
      this.leastBusy(this.host.workers).readTable?.(file, reading, wants),
    );
    if (read && "table" in read) return read;
    const { Question } = await import("../tables/reading.ts");
    throw read?.answers ? new Question(read.message, read.answers) : new Refusal(read?.message);
  }

  close(): void {
    for (const thread of this.threads.splice(0)) thread.terminate();
  }

  private staysLocal(seconds: number): boolean {
    return this.host.workers === 0 || seconds < this.host.localSeconds;
  }

  private onThread<T>(
    { text, seconds, signal }: TaskOptions<TaskName>,
    use: (thread: Thread) => Promise<T>,
  ): Promise<T> {
    const values = this.data.sizeOf(text);
    const fitting = Math.max(1, Math.floor(MOST_VALUES_IN_WORKERS / values));
    return againIfInterrupted(() => {
      // An estimate cannot tell how long a rule's loops and constants take, and only a worker can be stopped.
      const isLocal = this.staysLocal(text.includes('"kind":"rule"') ? Number.POSITIVE_INFINITY : seconds);
      const thread = isLocal ? this.local : this.leastBusy(Math.min(fitting, this.host.workers));
      thread.tasks++;
      const work = use(thread).finally(() => thread.tasks--);
      return untilAborted(work, signal, () => thread.hurry?.(PATIENCE_MS + values / VALUES_GIVEN_IN_A_MS));
    });
  }

  /** Among the first `count` workers. */
  private leastBusy(count: number): Thread {
    const [idlest] = this.threads.slice(0, count).sort((a, b) => a.tasks - b.tasks);
    return idlest && (idlest.tasks === 0 || this.threads.length >= count) ? idlest : this.spawn();
  }

  private spawn(): Thread {
    const thread = startWorker(this.host, () => {
      this.threads = this.threads.filter((other) => other !== thread);
    });
    this.threads.push(thread);
    return thread;
  }
}
