import { type Endpoint, expose } from "comlink";
import glue from "#core";
import { Core } from "./core.ts";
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

  async drop(id: number): Promise<void> {
    (await this.executor).drop(id);
  }
}

export function serveWorker(endpoint?: Endpoint): void {
  expose(new WorkerService(), endpoint);
}
