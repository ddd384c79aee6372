// Reading and writing an assignment. The core checks its experiments and ranges.
import * as z from "zod";
import { type Experiment, Refusal, sweptPart } from "../document/document.ts";
import type { Pool } from "../workers/pool.ts";
import {
  type Assignment,
  type Goal,
  isSolvedBySettings,
  MEASURES,
  type NumberTask,
  studentCopy,
  type Task,
  TOOLS,
} from "./assignment.ts";
import { readChoiceTask } from "./choices.ts";
import { evaluated } from "./expressions.ts";
import { checkFreeRule, named, readRuleTask } from "./rule-file.ts";
import { NO_RULE } from "./rule-task.ts";
import { checked, name, parseCourseFile, VERSION } from "./schema.ts";
import { followsVariant, freePaths, refuseLongRun, settingsOf, withSettings, withSolution } from "./settings.ts";
import { upgraded } from "./upgrade.ts";

const MOST_ASSIGNMENT_BYTES = 1_000_000;
export const LONGEST_TEXT = 20_000;
export const MOST_TASKS = 40;
/** How many values a range has, unless it says. */
const USUAL_COUNT = 101;

const SHARE = "must be from 0 to 1, that is, from 0% to 100%";
const fields = z.record(z.string(), z.unknown());
const text = z.string().max(LONGEST_TEXT);
const title = z.string().trim().min(1, "must not be empty").max(200);
const vary = z.array(fields).max(16);
const common = {
  id: name,
  title,
  text: text.default(""),
  points: z.number().min(0).max(1000),
  experiment: fields.optional(),
  vary: vary.optional(),
  free: z.array(z.string().max(200)).max(24).default([]),
  method: z.int().min(0).default(0),
};
const names = z
  .array(z.string().regex(/^\p{L}[\p{L}\d_]{0,59}$/u, "must be one name of the language, such as grad or hess"))
  .max(60)
  .optional();
const gradients = z.int().min(0).optional();
const hidden = z.array(fields).max(8).optional();
const compared = z.int().min(1).max(1000);
const goal = z.strictObject({
  gap: z.number().optional(),
  f: z.number().optional(),
  within: z.int().min(0).optional(),
  diverged: z.number().min(0).max(1).optional(),
  gradients,
});
const task = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("goal"),
    ...common,
    goal,
    solution: fields.optional(),
    forbid: names,
    given: names,
    hidden,
    hasHidden: z.boolean().optional(),
  }),
  z.strictObject({
    kind: z.literal("number"),
    ...common,
    measure: z.enum(MEASURES).optional(),
    answer: text.optional(),
    tolerance: z.number().min(0, SHARE).max(1, SHARE).default(0.02),
    solution: fields.optional(),
  }),
  z.strictObject({
    kind: z.literal("rule"),
    ...common,
    starter: text.default(""),
    solution: text.optional(),
    compared: compared.default(20),
    shown: z.int().min(0).max(8).default(3),
    worked: z.array(z.strictObject({ step: z.int().min(0), x: z.array(z.number()) })).optional(),
    tolerance: z.number().min(0, SHARE).max(1, SHARE).default(1e-6),
    forbid: names,
    gradients,
    hidden,
    parts: z
      .array(
        z.strictObject({
          title,
          points: common.points,
          set: fields.optional(),
          compared: compared.optional(),
          gradients,
        }),
      )
      .max(8)
      .default([]),
  }),
  z.strictObject({
    kind: z.literal("choice"),
    ...common,
    choices: z
      .array(
        z.strictObject({
          id: z
            .string()
            .regex(/^[\da-f]{8}$/, "must be eight hexadecimal digits, or be left out")
            .optional(),
          text: z.string().trim().min(1, "must not be empty").max(2000),
          right: z.boolean().optional(),
        }),
      )
      .min(2)
      .max(12),
    several: z.boolean().optional(),
  }),
  z.strictObject({ kind: z.literal("written"), ...common, guide: text.optional() }),
]);

function schemaFor({ core: { catalog } }: Pool) {
  const some = (kinds: { name: string }[]) => z.array(z.enum(kinds.map((kind) => kind.name))).min(1);
  return z.strictObject({
    kind: z.literal("assignment"),
    version: z.literal(VERSION).default(VERSION),
    engine: z.int().min(1).max(catalog.engine, "is newer than this lab's. Update the lab").default(catalog.engine),
    copy: z.enum(["instructor", "student"]).default("instructor"),
    id: name,
    title,
    text: text.default(""),
    allow: z
      .strictObject({
        methods: some(catalog.method).optional(),
        kinetics: some(catalog.kinetic).optional(),
        tools: z.array(z.enum(TOOLS)).default([]),
      })
      .prefault({}),
    experiment: fields.default({}),
    vary: vary.default([]),
    tasks: z.array(task).min(1, "must have at least one task").max(MOST_TASKS),
  });
}

/** Puts `path` before the field that a refusal names. */
async function within<T>(path: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${path}.${error.message}`) : error;
  }
}

/** Without what could give a solution away: title, notes, sweep and view. */
export function bareExperiment(experiment: Experiment): Experiment {
  return { ...JSON.parse(sweptPart(experiment)), methods: experiment.methods, sweep: undefined };
}

function checkGoal(
  { gap, f, within, diverged, gradients }: Goal,
  { experiment, free, vary }: Task,
  minimum: number,
): void {
  if (gap === undefined && f === undefined && diverged === undefined)
    throw new Refusal("goal: needs a gap to reach, a value of f to reach, or a limit on the runs that diverge.");
  if (f !== undefined && gap !== undefined) throw new Refusal("goal: must have a gap or a value of f, not both.");
  if (f !== undefined && !Number.isNaN(minimum))
    throw new Refusal("goal.f: is for a function with no stated minimum. This one has a minimum, so ask for a gap.");
  if (gradients !== undefined && gap !== undefined && !(gap > 0))
    throw new Refusal("goal.gradients: needs a gap above 0, or a value of f.");
  if (within === undefined) return;
  if (within > experiment.steps) throw new Refusal(`goal.within: must be at most the ${experiment.steps} steps.`);
  if (Number.isNaN(minimum) || !(Number(gap) > 0))
    throw new Refusal("goal.within: needs a gap above 0, and a function whose minimum is stated.");
  if ([...free, ...vary.map(({ path }) => path)].some((path) => ["steps", "targetGap"].includes(path)))
    throw new Refusal("goal.within: needs the number of steps and the target gap to be the same for everyone.");
}

function checkControls(pool: Pool, task: Task): void {
  const { experiment, free } = task;
  if (task.method >= experiment.methods.length)
    throw new Refusal(`method: must be below ${experiment.methods.length}; the first method is 0.`);
  const possible = freePaths(pool.core.catalog, experiment).map(({ path }) => path);
  for (const [at, path] of free.entries()) {
    if (!possible.includes(path))
      throw new Refusal(`free.${at}: ${JSON.stringify(path)} is no control here. There are: ${possible.join(", ")}.`);
    const wider = free.find((other, index) => index !== at && `${path}.`.startsWith(`${other}.`));
    if (wider) throw new Refusal(`free.${at}: "${path}" is already free, by "${wider}".`);
  }
  if (task.kind === "goal" && free.length === 0)
    throw new Refusal("free: needs at least one control, as this task is a goal.");
}

async function checkAnswer({ core }: Pool, { copy }: Assignment, task: NumberTask, asked: Experiment): Promise<void> {
  if (task.measure && task.answer !== undefined) throw new Refusal('answer: must not be given beside a "measure".');
  if (task.measure || copy === "student") return;
  if (!task.answer?.trim()) throw new Refusal('answer: is missing. A number task needs an "answer" or a "measure".');
  await named("answer", () => evaluated(core, asked, task.method, task.answer ?? ""));
}

/** The method that students write needs no text in the file. */
function withSomeText({ kind, experiment, method }: Task): Experiment {
  if (kind !== "rule" || !Array.isArray(experiment.methods)) return experiment;
  const methods = experiment.methods.map((one, at) =>
    at === method && one?.kind === "rule" ? { text: NO_RULE, ...one } : one,
  );
  return { ...experiment, methods };
}

async function readTask(pool: Pool, assignment: Assignment, given: Task): Promise<Task> {
  const { core } = pool;
  const gap = given.kind === "goal" ? given.goal.gap : undefined;
  const experiment = await within("experiment", async () => {
    const document = {
      ...withSomeText(given),
      engine: core.catalog.engine,
      ...(Number(gap) > 0 && { targetGap: gap }),
    };
    const read = bareExperiment(core.read(await pool.data.detach(JSON.stringify(document))));
    refuseLongRun(core, JSON.stringify({ ...read, methods: [read.methods[given.method] ?? read.methods[0]] }));
    return read;
  });
  const vary = given.vary.flatMap((axis, at) => {
    const sweep = ["values" in axis ? axis : { count: USUAL_COUNT, ...axis }];
    try {
      if (String(axis.path).includes("*")) throw new Refusal('sweep.0.path: must name one number, without "*".');
      return core.read(JSON.stringify({ ...experiment, sweep })).sweep ?? [];
    } catch (error) {
      throw error instanceof Refusal
        ? new Refusal(error.message.replace(/^sweep(\.0|, cell \[\d+\])?/, `vary.${at}`))
        : error;
    }
  });
  const task = { ...given, experiment, vary };
  checkControls(pool, task);
  const start = settingsOf(task, experiment);
  await within("experiment", () => withSettings(core.catalog, assignment, task, experiment, start));
  await pool.data.solve(JSON.stringify(experiment));
  if (task.kind === "goal") checkGoal(task.goal, task, core.open(JSON.stringify(experiment)).minimum());
  if (task.kind === "rule") return readRuleTask(pool, assignment, task);
  if (task.kind === "choice") return readChoiceTask(assignment, task);
  if (!isSolvedBySettings(task)) return task;
  const solved = await within("solution", () => {
    const locked = Object.keys(task.solution ?? {}).find((path) => !task.free.includes(path));
    if (locked !== undefined) throw new Refusal(`${locked.slice(0, 80)}: is not in this task's "free" list.`);
    return core.read(JSON.stringify(withSolution(core, assignment, task, experiment)));
  });
  if (task.kind === "number") await checkAnswer(pool, assignment, task, solved);
  else await checkFreeRule(pool, task, solved);
  if (!task.solution) return task;
  // Defaults are written out. What follows the variant stays as it is.
  const written = Object.entries(task.solution).map(([path, value]) => [
    path,
    followsVariant(value) ? value : settingsOf(task, solved)[path],
  ]);
  return { ...task, solution: Object.fromEntries(written) };
}

/** Checks an assignment and writes out its defaults. Its tables go into the pool. Throws a Refusal. */
export async function readAssignment(pool: Pool, text: string): Promise<Assignment> {
  const { experiment, vary, ...read } = checked(
    schemaFor(pool),
    upgraded(pool.core, parseCourseFile(text, "assignment", MOST_ASSIGNMENT_BYTES)),
  );
  const assignment: Assignment = { ...read, tasks: [] };
  for (const [at, given] of read.tasks.entries()) {
    if (assignment.tasks.some(({ id }) => id === given.id))
      throw new Refusal(`tasks.${at}.id: "${given.id}" is the id of an earlier task.`);
    const whole = { ...given, experiment: { ...experiment, ...given.experiment }, vary: given.vary ?? vary };
    assignment.tasks.push(await within(`tasks.${at}`, () => readTask(pool, assignment, whole as unknown as Task)));
  }
  const longest = studentCopy(assignment).tasks.findIndex(({ text }) => text.length > LONGEST_TEXT);
  if (longest >= 0)
    throw new Refusal(`tasks.${longest}.text: has more than ${LONGEST_TEXT} characters with its values filled in.`);
  const bytes = JSON.stringify(portableAssignment(pool, assignment), null, 1).length;
  if (bytes > MOST_ASSIGNMENT_BYTES)
    throw new Refusal("assignment: with each task's experiment written out, it is larger than the limit of 1 MB.");
  return assignment;
}

/** The same, for what needs the solutions. */
export async function readInstructorsCopy(pool: Pool, text: string): Promise<Assignment> {
  const assignment = await readAssignment(pool, text);
  if (assignment.copy === "student")
    throw new Refusal("copy: this is the students' copy, which has no solutions. Use the instructor's copy.");
  return assignment;
}

/** The assignment as it goes into a file or a link: with the rows of the instructor's own tables. */
export function portableAssignment(pool: Pool, assignment: Assignment): Assignment {
  return {
    ...assignment,
    tasks: assignment.tasks.map((task) => ({ ...task, experiment: pool.data.attach(task.experiment) })),
  };
}
