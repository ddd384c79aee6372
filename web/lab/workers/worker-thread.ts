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

export interface Thread {
  advance(id: number, milliseconds: number, start?: Start<TaskName>): Slice<TaskName> | Promise<Slice<TaskName>>;
  drop(id: number): unknown;
  terminate(): void;
  tasks: number;
  text?: string;
  /** The calling thread has none, as it holds every table. */
  recipient?: Recipient;
  readTable?: WorkerService["readTable"];
}

/** A module that has thrown may have a damaged heap, so any failure ends the worker, and rejects all its calls. */
export function startWorker(host: Workers, onEnd: () => void): Thread {
  const waiting = new Set<(error: Breakdown) => void>();
  let isLoaded = false;
  let failure: Breakdown | undefined;
  const crash = (error: unknown): void => {
    failure ??= new Breakdown(knownCause(error) ?? (isLoaded ? `a worker crashed: ${causeOf(error)}` : NOT_LOADED));
    onEnd();
    terminate();
    for (const reject of waiting) reject(failure);
  };
  const { endpoint, terminate } = host.spawn(crash);
  const service = wrap<WorkerService>(endpoint);
  const loaded = service.load(host.code).then(() => {
    isLoaded = true;
  });
  loaded.catch(crash);
  const ask = <T>(call: () => Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      waiting.add(reject);
      loaded
        .then(call)
        .then(resolve, crash)
        .finally(() => waiting.delete(reject));
    });
  return {
    advance: (...call) => ask(() => service.advance(...call)),
    readTable: (...call) => ask(async () => service.readTable(...call)),
    recipient: new Recipient((message) => ask(() => service.receive(message))),
    drop: (id) => service.drop(id).catch(crash),
    terminate,
    tasks: 0,
  };
}
