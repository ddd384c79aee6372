// Runs tasks a slice at a time on one thread: a worker, or the calling thread for very small jobs.
import type { GrowthCurves, Inspection, Minimum, Suggestion, Theory } from "../document/analyses.ts";
import type { Cloud, Core, Directions, Extent, Grid, MethodTuning, Recording, Report } from "./core.ts";

/** For each of `cells`, the replicates from `first` on, `count` at most. */
export interface Share {
  method: number;
  cells: number[];
  first: number;
  count: number;
}

/** The coordinates that span the landscape's plane, from 0; -1 for the plane through the start and the minimum. */
export interface PlaneChoice {
  across: number;
  up: number;
}

export interface Tasks {
  runs: { input: Share & { recording: Recording }; output: { report: Report; runsDone: number } };
  landscape: { input: PlaneChoice & { extent: Extent }; output: Grid };
  cloud: { input: PlaneChoice & { method: number }; output: Cloud };
  directions: { input: { method: number; aspect: number }; output: Directions };
  phase: { input: { method: number; coordinate: number; extent: Extent }; output: Grid };
  stepSize: { input: { method: number }; output: number };
  tuning: { input: { method: number; toTarget: boolean; byGradients: boolean; budget: number }; output: MethodTuning };
  inspection: { input: PlaneChoice & { method: number; step: number; coordinate: number }; output: Inspection };
  minimum: { input: object; output: Minimum };
  suggestion: { input: object; output: Suggestion };
  growth: { input: { method: number }; output: GrowthCurves };
  theory: { input: { method: number }; output: Theory | undefined };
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
  /** Absent for work that is done in one go. */
  task?: { advance(work: number): boolean; delete(): void };
  output(): Tasks[Name]["output"];
}

type Starter<Name extends TaskName> = (
  api: Core["api"],
  experiment: ReturnType<Core["open"]>,
  input: Tasks[Name]["input"],
) => Running<Name>;

const starters: { [Name in TaskName]: Starter<Name> } = {
  runs(api, experiment, { method, cells, first, count, recording }) {
    const task = new api.RunTask(experiment, method, Float64Array.from(cells), first, count, recording);
    return { task, output: () => ({ report: task.takeReport(), runsDone: task.progress() }) };
  },
  landscape(api, experiment, { extent, across, up }) {
    const task = new api.LandscapeTask(experiment, extent, across, up);
    return { task, output: () => task.grid() };
  },
  cloud(api, experiment, { method, across, up }) {
    const task = new api.CloudTask(experiment, method, across, up);
    return { task, output: () => task.cloud() };
  },
  directions(api, experiment, { method, aspect }) {
    const task = new api.DirectionsTask(experiment, method, aspect);
    return { task, output: () => task.result() };
  },
  stepSize(api, experiment, { method }) {
    const task = new api.StepSizeSearch(experiment, method);
    return { task, output: () => task.best() };
  },
  tuning(api, experiment, { method, toTarget, byGradients, budget }) {
    const task = new api.Tuning(experiment, method, toTarget, byGradients, budget);
    return { task, output: () => task.takeReport() };
  },
  inspection(api, experiment, { method, step, coordinate, across, up }) {
    const task = new api.StepInspection(experiment, method, step, coordinate, across, up);
    return { task, output: () => task.result() };
  },
  phase: (api, experiment, { method, coordinate, extent }) => ({
    output: () => api.phaseGrid(experiment, method, coordinate, extent),
  }),
  minimum: (api, experiment) => ({ output: () => api.estimateMinimum(experiment) }),
  suggestion: (api, experiment) => ({ output: () => api.suggestKinetic(experiment) }),
  growth: (api, experiment, { method }) => ({ output: () => api.growthCurves(experiment, method) }),
  theory: (api, experiment, { method }) => ({ output: () => api.checkTheory(experiment, method) }),
};

/** Coordinate-steps between looks at the clock: up to half a millisecond. */
const WORK_BETWEEN_LOOKS = 80_000;

export class Executor {
  private readonly running = new Map<number, Running<TaskName>>();
  private text = "";

  constructor(private readonly core: Core) {}

  /** Works on task `id` for about `milliseconds`. The first call for a task brings its `start`. */
  advance<Name extends TaskName>(id: number, milliseconds: number, start?: Start<Name>): Slice<Name> {
    const deadline = performance.now() + milliseconds;
    if (start) {
      this.text = start.text ?? this.text;
      this.running.set(id, starters[start.name](this.core.api, this.core.open(this.text), start.input));
    }
    const { task, output } = this.running.get(id) as Running<Name>;
    let done: boolean;
    do {
      done = task?.advance(WORK_BETWEEN_LOOKS) ?? true;
    } while (!done && performance.now() < deadline);
    const slice = { done, output: output() };
    if (done) this.drop(id);
    return slice;
  }

  drop(id: number): void {
    this.running.get(id)?.task?.delete();
    this.running.delete(id);
  }
}
