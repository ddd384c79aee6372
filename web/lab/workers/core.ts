import type { Experiment as ExperimentHandle, MainModule, SetUp, Tuning } from "#core";
import type { Catalog } from "../document/catalog.ts";
import { type Experiment, Refusal } from "../document/document.ts";
import type { Reference } from "../document/wording.ts";

export type {
  Band,
  CellFigures,
  Cloud,
  Directions,
  Extent,
  Grid,
  MethodResult,
  Rate,
  Recording,
  Report,
  SweepGrid,
} from "#core";

export type MethodTuning = ReturnType<Tuning["takeReport"]>;

/** The script that Emscripten writes beside a module. */
export type Glue = (options: object) => Promise<MainModule>;

/** Runs `use` on an object of the core's heap, then frees the object. */
export function borrowing<H extends { delete(): void }, T>(handle: H, use: (handle: H) => T): T {
  try {
    return use(handle);
  } finally {
    handle.delete();
  }
}

/** One instance of the C++ core. Each thread has its own. */
export class Core {
  private opened?: { text?: string; handle: ExperimentHandle };
  private referred?: { text: string; reference: Reference };
  private settingUp?: { text: string; task: SetUp };
  private described?: Catalog;

  private constructor(readonly api: MainModule) {}

  static async instantiate(createModule: Glue, code: WebAssembly.Module): Promise<Core> {
    const api = await new Promise<MainModule>((resolve, reject) => {
      const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void => {
        WebAssembly.instantiate(code, imports).then(done, reject);
      };
      createModule({ instantiateWasm }).then(resolve, reject);
    });
    return new Core(api);
  }

  get catalog(): Catalog {
    this.described ??= this.api.describeCatalog();
    return this.described;
  }

  /** The core's handle on a document, valid until another is opened. Throws a Refusal. */
  open(text: string): ExperimentHandle {
    if (this.opened?.text === text) return this.opened.handle;
    const handle = borrowing(new this.api.Reading(text), (reading) => {
      if (reading.refusal()) throw new Refusal(reading.refusal());
      return reading.experiment();
    });
    this.opened?.handle.delete();
    this.opened = { text, handle };
    return handle;
  }

  /** Checks a document and writes out its defaults. Throws a Refusal. */
  read(text: string): Experiment {
    return JSON.parse(this.open(text).text()) as Experiment;
  }

  /** Finding a formula's rounding floor takes a search, so the last answer is kept. */
  reference(text: string): Reference {
    if (this.referred?.text !== text) {
      const experiment = this.open(text);
      const [floor, target] = [this.api.roundingFloor(experiment), this.api.targetOf(experiment)];
      this.referred = { text, reference: { minimum: experiment.minimum(), floor, target } };
    }
    return this.referred.reference;
  }

  /** The task that computes a problem's constants and finds a convex minimum, valid until another is asked for. */
  setUp(text: string): SetUp {
    if (this.settingUp?.text !== text) {
      const task = new this.api.SetUp(this.open(text));
      this.settingUp?.task.delete();
      this.settingUp = { text, task };
    }
    return this.settingUp.task;
  }

  forgetTable(key: string): void {
    this.api.forgetTable(key);
    // The open document may name it.
    if (this.opened) this.opened.text = undefined;
  }

  /** Roughly how long one core takes if no run ends early. */
  estimateSeconds(text: string): number {
    return this.api.estimateSeconds(this.open(text));
  }
}
