// The pool's end of one worker.
import { type Endpoint, wrap } from "comlink";
import { Breakdown, causeOf, knownCause, NOT_LOADED } from "../document/breakdown.ts";
import type { Slice, Start, TaskName } from "./executor.ts";
import { Recipient } from "./handover.ts";
import type { WorkerService } from "./worker.ts";

export interface Workers {
  code: WebAssembly.Module;
  spawn(onCrash: (error: Error) => void): { endpoint: Endpoint; terminate(): void };
}

/** What calls get that were waiting behind an aborted one when the worker was ended. They can be made anew. */
export class Interrupted extends Error {}

export interface Thread {
  advance(
    id: number,
    milliseconds: number,
    start?: Start<TaskName>,
    signal?: AbortSignal,
  ): Slice<TaskName> | Promise<Slice<TaskName>>;
  /** Tells it that a call's signal has aborted, and how long that call may still keep the worker busy. */
  hurry?(milliseconds: number): void;
  drop(id: number): unknown;
  terminate(): void;
  tasks: number;
  text?: string;
  /** The calling thread has none, as it holds every table. */
  recipient?: Recipient;
  readTable?: WorkerService["readTable"];
}

interface Call {
  reject(error: Error): void;
  signal?: AbortSignal;
  /** It goes on with a task, whose state would be lost with the worker. */
  continues?: boolean;
}

/**
 * A module that has thrown may have a damaged heap, so any failure ends the worker, and rejects all its calls. An
 * aborted call that goes on ends it too, since nothing else can stop a long step.
 */
export function startWorker(host: Workers, onEnd: () => void): Thread {
  // The worker takes calls in turn, so it is working on the first.
  const waiting = new Set<Call>();
  let isRunning = false;
  let failure: Error | undefined;
  let patience = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const terminate = (): void => {
    isRunning = false;
    clearTimeout(timer);
    worker.terminate();
  };
  const end = (reason: Error): void => {
    failure ??= reason;
    onEnd();
    terminate();
    for (const { reject } of waiting) reject(failure);
  };
  const crash = (error: unknown): void =>
    end(new Breakdown(knownCause(error) ?? (isRunning ? `a worker crashed: ${causeOf(error)}` : NOT_LOADED)));
  const watchAnew = (): void => {
    clearTimeout(timer);
    const [first] = waiting;
    timer = isRunning && first?.signal?.aborted ? setTimeout(interrupt, patience) : undefined;
  };
  const interrupt = (): void =>
    [...waiting].some(({ continues, signal }) => continues && !signal?.aborted) ? watchAnew() : end(new Interrupted());

  const worker = host.spawn(crash);
  const service = wrap<WorkerService>(worker.endpoint);
  const loaded = service.load(host.code).then(() => {
    isRunning = true;
    watchAnew();
  });
  loaded.catch(crash);
  const ask = <T>(send: () => Promise<T>, signal?: AbortSignal, continues?: boolean): Promise<T> =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      const call = { reject, signal, continues };
      waiting.add(call);
      loaded
        .then(send)
        .then(resolve, crash)
        .finally(() => {
          waiting.delete(call);
          watchAnew();
        });
    });
  return {
    advance: (id, milliseconds, start, signal) => ask(() => service.advance(id, milliseconds, start), signal, !start),
    hurry(milliseconds) {
      patience = milliseconds;
      if (timer === undefined) watchAnew();
    },
    readTable: (...call) => ask(async () => service.readTable(...call)),
    recipient: new Recipient((message, signal) => ask(() => service.receive(message), signal)),
    drop: (id) => failure ?? service.drop(id).catch(crash),
    terminate,
    tasks: 0,
  };
}
