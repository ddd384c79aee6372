import { type Endpoint, expose, transfer } from "comlink";
import glue from "#core";
import { causeOf } from "../document/breakdown.ts";
import type { Reading } from "../document/document.ts";
import { type OwnData, Refusal } from "../document/document.ts";
import type { ReadFile } from "../tables/file.ts";
import type { Answer, Question } from "../tables/reading.ts";
import { Core } from "./core.ts";
import { Executor, type Slice, type Start, type TaskName } from "./executor.ts";
import { type Message, receive } from "./handover.ts";

/** The core's own exceptions cannot be sent to another thread. */
function sendable<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(causeOf(error));
  }
}

/** What a worker offers, once `load` has ended. */
export class WorkerService {
  private core!: Core;
  private executor!: Executor;

  async load(code: WebAssembly.Module): Promise<void> {
    this.core = await Core.instantiate(glue, code);
    this.executor = new Executor(this.core);
  }

  advance(id: number, milliseconds: number, start?: Start<TaskName>): Slice<TaskName> {
    return sendable(() => this.executor.advance(id, milliseconds, start));
  }

  receive(message: Message): Float64Array | undefined {
    return sendable(() => receive(this.core, message));
  }

  /** A refusal comes back as its fields, since errors lose their class between threads. */
  async readTable(
    file: Blob,
    reading: Reading,
    wants?: OwnData,
  ): Promise<ReadFile | { message: string; answers?: Answer[] }> {
    const { tableInFile } = await import("../tables/file.ts");
    try {
      const read = await tableInFile(new Uint8Array(await file.arrayBuffer()), reading, wants);
      return transfer(read, [read.table.values.buffer]);
    } catch (error) {
      if (error instanceof Refusal) return { message: error.message, answers: (error as Question).answers };
      throw error;
    }
  }

  drop(id: number): void {
    this.executor.drop(id);
  }
}

export function serveWorker(endpoint?: Endpoint): void {
  expose(new WorkerService(), endpoint);
}
