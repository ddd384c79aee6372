import { type Endpoint, expose, transfer } from "comlink";
import glue from "#core";
import type { Table } from "../data/table.ts";
import { Core } from "./core.ts";
import { Refusal } from "./document.ts";
import { Executor, type Slice, type Start, type TaskName } from "./executor.ts";
import { type Message, receive } from "./handover.ts";

/** What a worker offers. Calls take effect in the order they were made. */
export class WorkerService {
  private core!: Promise<Core>;
  private executor!: Promise<Executor>;

  load(code: WebAssembly.Module): void {
    this.core = Core.instantiate(glue, code);
    this.executor = this.core.then((core) => new Executor(core));
  }

  async advance(id: number, milliseconds: number, start?: Start<TaskName>): Promise<Slice<TaskName>> {
    return (await this.executor).advance(id, milliseconds, start);
  }

  async receive(message: Message): Promise<Float64Array | undefined> {
    await this.executor;
    return receive(await this.core, message);
  }

  /** A refusal comes back as its message, since errors lose their class between threads. */
  async readTable(file: Blob): Promise<{ table: Table; notes: string[] } | string> {
    const { readTable } = await import("../data/parse.ts");
    try {
      const read = readTable(await file.text());
      return transfer(read, [read.table.values.buffer]);
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  async drop(id: number): Promise<void> {
    (await this.executor).drop(id);
  }
}

export function serveWorker(endpoint?: Endpoint): void {
  expose(new WorkerService(), endpoint);
}
