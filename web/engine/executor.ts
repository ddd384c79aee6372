// Runs tasks a slice at a time on one thread: a worker, or the calling thread for very small jobs.
import type { Core, Extent, Grid, Recording, Report } from "./core.ts";

export interface Tasks {
  runs: {
    input: { method: number; first: number; count: number; recording: Recording };
    output: { report: Report; progress: number };
  };
  landscape: { input: Extent; output: Grid };
  stepSize: { input: { method: number }; output: number };
}

export type TaskName = keyof Tasks;

export interface Start<Name extends TaskName> {
  name: Name;
  input: Tasks[Name]["input"];
  /** The document; left out if it is that of this executor's last task. */
  text?: string;
}

export interface Slice<Name extends TaskName> {
  done: boolean;
  output: Tasks[Name]["output"];
}

interface Running<Name extends TaskName> {
  task: { advance(work: number): boolean; delete(): void };
  output(): Tasks[Name]["output"];
}

const starters: { [Name in TaskName]: (core: Core, text: string, input: Tasks[Name]["input"]) => Running<Name> } = {
  runs(core, text, { method, first, count, recording }) {
    const task = new core.api.RunTask(core.open(text), method, first, count, recording);
    return { task, output: () => ({ report: task.takeReport(), progress: task.progress() }) };
  },
  landscape(core, text, extent) {
    const task = new core.api.LandscapeTask(core.open(text), extent);
    return { task, output: () => task.grid() };
  },
  stepSize(core, text, { method }) {
    const task = new core.api.StepSizeSearch(core.open(text), method);
    return { task, output: () => task.best() };
  },
};

/** Coordinate-steps between looks at the clock: about a tenth of a millisecond. */
const WORK_BETWEEN_LOOKS = 20_000;

export class Executor {
  private readonly running = new Map<number, Running<TaskName>>();
  private text = "";

  constructor(private readonly core: Core) {}

  /** Works on task `id` for about `milliseconds`. The first call for a task brings its `start`. */
  advance<Name extends TaskName>(id: number, milliseconds: number, start?: Start<Name>): Slice<Name> {
    const deadline = performance.now() + milliseconds;
    if (start) {
      this.text = start.text ?? this.text;
      this.running.set(id, starters[start.name](this.core, this.text, start.input));
    }
    const { task, output } = this.running.get(id) as Running<Name>;
    let done: boolean;
    do {
      done = task.advance(WORK_BETWEEN_LOOKS);
    } while (!done && performance.now() < deadline);
    const slice = { done, output: output() };
    if (done) this.drop(id);
    return slice;
  }

  drop(id: number): void {
    this.running.get(id)?.task.delete();
    this.running.delete(id);
  }
}
