// Plays a student who only copies: whatever any task shows is entered in a goal's free controls, and run.
import { computedPart, type Experiment, type Kinded, type Method, Refusal } from "../document/document.ts";
import { numbersOf } from "../document/numbers-of.ts";
import { valueAt, withValue } from "../document/paths.ts";
import { methodNames } from "../document/wording.ts";
import type { Pool } from "../workers/pool.ts";
import { type Assignment, type GoalTask, isSolvedBySettings, type Settings, type Task } from "./assignment.ts";
import { type RunOptions, Unfinished } from "./clock.ts";
import { judgeGoal, runTask } from "./judge.ts";
import { settingsOf, withSettings, withSolution } from "./settings.ts";
import { isNear, namesOf, numbersAt, plainText, valuesNamed } from "./statements.ts";
import { writtenOut } from "./task-text.ts";
import { textFor } from "./variant.ts";
import { settingsText } from "./wording.ts";

/** Values from different places are combined too, but their number grows as a power. */
const MOST_MIXTURES = 64;

/** Values for some of a goal's controls, and where a student sees them. */
interface Sight {
  places: string[];
  values: Settings;
}

const isEnergy = (path: string): boolean => /\.kinetic\b/.test(path);

const overlaid = (experiment: Experiment, values: Settings): Experiment =>
  Object.entries(values).reduce((all, [path, value]) => withValue(all, path, value), experiment);

const distinct = (sights: Sight[]): Sight[] =>
  [...new Map(sights.toReversed().map((sight) => [JSON.stringify(sight.values), sight])).values()].reverse();

/** Each control keeps its starting value, or takes any that is seen for it. */
function mixtures(controls: string[], sights: Sight[]): Sight[] {
  return controls.reduce<Sight[]>(
    (mixed, path) => {
      const choices = distinct(
        sights
          .filter(({ values }) => path in values)
          .map(({ places, values }) => ({ places, values: { [path]: values[path] } })),
      );
      const added = choices.flatMap((choice) =>
        mixed.map(({ places, values }) => ({
          places: [...places, ...choice.places],
          values: { ...values, ...choice.values },
        })),
      );
      return mixed.concat(added.slice(0, Math.max(choices.length, MOST_MIXTURES - mixed.length)));
    },
    [{ places: [], values: {} }],
  );
}

const powersLike = (near: number, far: number): Kinded[] => [
  ...[...new Set([near, far])].map((power) => ({ kind: "separable-power", power })),
  { kind: "power-tails", near, far },
];

export class Copier {
  private readonly judged: string;
  /** The free controls that bear on the verdict. A free method counts by its parameters. */
  private readonly controls: string[];
  private readonly verdicts = new Map<string, Promise<boolean>>();
  private readonly energies = new Map<string, Promise<Kinded[]>>();

  constructor(
    private readonly pool: Pool,
    private readonly assignment: Assignment,
    private readonly goal: GoalTask,
    private readonly options: RunOptions,
  ) {
    this.judged = `methods.${goal.method}`;
    const { kind: _kind, label: _label, noise: _noise, ...parameters } = goal.experiment.methods[goal.method] as Method;
    this.controls = goal.free
      .flatMap((path) => (path === this.judged ? Object.keys(parameters).map((name) => `${path}.${name}`) : path))
      .filter((path) => !path.startsWith("methods.") || path.startsWith(`${this.judged}.`));
  }

  /** How the student with these variants, one for each task, meets the goal by copying. Undefined if they cannot. */
  async leak(variants: Experiment[]): Promise<string | undefined> {
    const { tasks } = this.assignment;
    const variant = variants[tasks.indexOf(this.goal)] as Experiment;
    const solved = this.solved(this.goal, variant);
    // That is a fault of its own.
    if (await this.meets(variant, variant)) return undefined;
    const shown = await Promise.all(tasks.map((task, at) => this.shownBy(task, variants[at] as Experiment)));
    const read = [undefined, ...tasks].flatMap((task, at) => this.statedBy(task, variants[at - 1] ?? variant, solved));
    const sights = distinct([...shown.flat(), ...read]);
    const tell = ({ places, values }: Sight): string =>
      `A student can copy this from ${[...new Set(places)].join(" and ")}: ${settingsText(this.pool.core.catalog, variant, values)}.`;
    for (const sight of distinct([...sights, ...mixtures(this.controls, sights)])) {
      if (await this.meets(variant, overlaid(variant, sight.values))) return `${tell(sight)} It meets the goal.`;
    }
    const energy = await this.shownEnergy(variant, solved, sights);
    return energy && `${tell(energy)} With it, only tuning is left. Give that task another energy or another function.`;
  }

  /** Where the energy is what a goal is about, showing one that works gives it away, whatever else is left to find. */
  private async shownEnergy(variant: Experiment, solved: Experiment, sights: Sight[]): Promise<Sight | undefined> {
    const paths = this.controls.filter((path) => isEnergy(path) && valueAt(solved, path) !== undefined);
    const energyOf = (find: (path: string) => unknown): Settings =>
      Object.fromEntries(paths.map((path) => [path, find(path) ?? valueAt(variant, path)]));
    const works = (values: Settings): Promise<boolean> => this.meets(variant, overlaid(solved, values));
    if (paths.length === 0 || (await works(energyOf((path) => valueAt(variant, path))))) return undefined;
    for (const { places, values } of sights) {
      const energy = energyOf((path) => values[path]);
      if (await works(energy)) return { places, values: energy };
    }
  }

  private solved(task: Task, variant: Experiment): Experiment {
    try {
      return isSolvedBySettings(task) ? withSolution(this.pool.core, this.assignment, task, variant) : variant;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return variant;
    }
  }

  private meets(variant: Experiment, wanted: Experiment): Promise<boolean> {
    const { pool, assignment, goal } = this;
    const run = async (): Promise<boolean> => {
      try {
        const entered = withSettings(pool.core.catalog, assignment, goal, variant, settingsOf(goal, wanted));
        return judgeGoal(goal.goal, await runTask(pool, goal, entered, this.options), entered).passed;
      } catch (error) {
        if (!(error instanceof Refusal || error instanceof Unfinished)) throw error;
        return false;
      }
    };
    const key = JSON.stringify(wanted);
    if (!this.verdicts.has(key)) this.verdicts.set(key, run());
    return this.verdicts.get(key) as Promise<boolean>;
  }

  /** Every method of a task as it starts, and as a number task has the student set it. */
  private async shownBy(task: Task, variant: Experiment): Promise<Sight[]> {
    const sights: Sight[] = [];
    const isMethodFree = this.goal.free.includes(this.judged);
    for (const experiment of task.kind === "number" ? [variant, this.solved(task, variant)] : [variant]) {
      const names = methodNames(this.pool.core.catalog, experiment);
      for (const [at, method] of experiment.methods.entries()) {
        const places = [`“${task.title}”${names.length > 1 ? ` (${names[at]})` : ""}`];
        const needsEnergy = method.kinetic && (isMethodFree || this.controls.some(isEnergy));
        const forms = needsEnergy ? await this.formsOfEnergy(experiment, at) : [undefined];
        for (const kinetic of forms) {
          const copied = kinetic ? { ...method, kinetic } : method;
          sights.push({ places, values: this.valuesIn({ ...experiment, methods: this.asJudged(copied) }) });
          if (isMethodFree) sights.push({ places, values: { [this.judged]: copied } });
        }
      }
    }
    return sights;
  }

  private asJudged(method: object): Method[] {
    return Array(this.goal.method + 1).fill(method);
  }

  private valuesIn(experiment: object): Settings {
    const values = this.controls.map((path) => [path, valueAt(experiment, path)]);
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  }

  /** An energy as it is, as a formula, and as powers with the exponents that the "f and k" tab gives for it. */
  private formsOfEnergy(experiment: Experiment, method: number): Promise<Kinded[]> {
    const { pool } = this;
    const kinetic = experiment.methods[method]?.kinetic as Kinded;
    const measure = async (): Promise<Kinded[]> => {
      const text = computedPart(experiment);
      await pool.data.solve(text);
      const formula = JSON.parse(pool.core.api.kineticAsFormula(pool.core.open(text), method));
      const options = { text, seconds: Number.POSITIVE_INFINITY, signal: this.options.signal };
      const { k } = await pool.run("growth", { method }, options);
      const powers = (k ? [k.least, k.greatest] : []).flatMap(({ near, far }) =>
        near && far ? powersLike(near, far) : [],
      );
      return [...(kinetic.kind === "matched" ? [] : [kinetic]), ...powers, formula];
    };
    const key = JSON.stringify([kinetic, experiment.dimension, kinetic.kind === "matched" && experiment.objective]);
    // A variant that cannot be run is reported with its own task.
    const orAsItIs = (error: unknown): Kinded[] | Promise<never> =>
      error instanceof Refusal ? [kinetic] : Promise.reject(error);
    if (!this.energies.has(key)) this.energies.set(key, measure().catch(orAsItIs));
    return this.energies.get(key) as Promise<Kinded[]>;
  }

  /** Values that a task's text, or the introduction, gives to a control; the solution's own numbers; and energies. */
  private statedBy(task: Task | undefined, variant: Experiment, solved: Experiment): Sight[] {
    const text = textFor(writtenOut((task ?? this.assignment).text, this.assignment, task), variant);
    const plain = plainText(`${(task ?? this.assignment).title}. ${text}`);
    const numbers = numbersOf(this.pool.core.catalog, solved).filter(({ path }) => this.controls.includes(path));
    // Whole numbers are all over a text, and most mean something else.
    const fractions = numbersAt(plain, "#").filter((one) => !Number.isInteger(one));
    const settings = numbers.flatMap((number) =>
      [
        ...namesOf(number).flatMap((name) => valuesNamed(plain, name)),
        ...fractions.filter((one) => isNear(one, number.value, 0.01)),
      ].map((value) => ({ [number.path]: value })),
    );
    const powers = ["a", "exponent"].flatMap((name) => valuesNamed(plain, name));
    const energies = [
      ...powers.flatMap((near) => [near, ...valuesNamed(plain, "A")].flatMap((far) => powersLike(near, far))),
      ...[...text.matchAll(/`(?:k[^`=]*=)?([^`]*\bp[\d[][^`]*)`/g)].map(([, expression]) => ({
        kind: "formula",
        expression,
      })),
    ].map((kinetic) => this.valuesIn({ methods: this.asJudged({ kinetic }) }));
    const places = [task ? `the text of “${task.title}”` : "the introduction"];
    return [...settings, ...energies].map((values) => ({ places, values }));
  }
}
