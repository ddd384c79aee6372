// Tries a rule task on one variant: does the solution run, must students work for it, and is the verdict firm?
import { type Experiment, Refusal } from "../document/document.ts";
import type { Pool } from "../workers/pool.ts";
import type { Assignment, RuleTask } from "./assignment.ts";
import { type RunOptions, Unfinished } from "./clock.ts";
import { firstDifference } from "./iterates.ts";
import { NO_RULE, partsOf, problemsOf, RuleJudge } from "./rule-task.ts";
import type { Fault } from "./trial.ts";

/** Another order of the same operations moves each iterate by some tens of last bits. */
const OTHER_ROUNDING = ["1 + 1e-14 sin(7t + 3 range(n))", "1 - 1e-14 sin(7t + 3 range(n))"];
/** hess may be by differences, good to 1e-6, and a student may write the Hessian out. */
const LEAST_TOLERANCE_WITH_HESS = 1e-4;

const bare = (text: string): string => text.replace(/#.*|[\s*]/g, "");

export class RuleTrial {
  private readonly judge: RuleJudge;
  /** The rules that a student is shown anywhere in the assignment, and where. */
  private readonly shown = new Map<string, string>();

  constructor(
    private readonly pool: Pool,
    private readonly assignment: Assignment,
    private readonly task: RuleTask,
    options: RunOptions,
  ) {
    this.judge = new RuleJudge(pool, task, options);
    for (const other of assignment.tasks) {
      const methods = other.experiment.methods.flatMap(({ kind, text }) => (kind === "rule" ? String(text) : []));
      const blocks = [...other.text.matchAll(/```.*\n([^`]+)```/g)].map(([, text]) => String(text));
      const starter = other !== task && other.kind === "rule" ? other.starter : "";
      for (const text of [...methods, ...blocks, starter])
        if (text && text !== NO_RULE) this.shown.set(text, other.title);
    }
  }

  async of(variant: Experiment): Promise<[Fault, string][]> {
    const { task } = this;
    try {
      const solved = await this.judge.score(task.solution ?? "", variant);
      if (solved.points < task.points) return [["unsolved", `With the solution: ${solved.text}`]];
      return [...(await this.fragility(variant)), ...(await this.gifts(variant))];
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unfinished)) throw error;
      return [["unsolved", `${error.message} ${error.cause ?? ""}`.trim()]];
    }
  }

  private async pointsFor(text: string, variant: Experiment): Promise<number> {
    try {
      return text.trim() ? (await this.judge.score(text, variant)).points : 0;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return 0;
    }
  }

  private async gifts(variant: Experiment): Promise<[Fault, string][]> {
    const { task, assignment } = this;
    const faults: [Fault, string][] = [];
    for (const [text, what] of [
      [task.starter, "The starting text"],
      [NO_RULE, "A rule that does nothing"],
    ] as const) {
      const points = await this.pointsFor(text, variant);
      if (points > 0) faults.push(["already-passed", `${what} earns ${points} of the ${task.points} points.`]);
    }
    for (const [text, title] of this.shown) {
      if (task.points > 0 && (await this.pointsFor(text, variant)) === task.points)
        faults.push(["given-away", `A student can copy a rule that passes from “${title}”.`]);
    }
    const quoting = [assignment, ...assignment.tasks].find(({ text }) =>
      bare(text).includes(bare(task.solution ?? "")),
    );
    if (quoting) faults.push(["given-away", `The text of “${quoting.title}” has the solution in it.`]);
    return faults;
  }

  private async fragility(variant: Experiment): Promise<[Fault, string][]> {
    const { task, judge } = this;
    const { solution = "", tolerance } = task;
    if (
      tolerance < LEAST_TOLERANCE_WITH_HESS &&
      this.pool.core.api.namesInScript(solution, true).taken.includes("hess")
    )
      return [
        ["rounding", `hess is good only to about 1e-6. Set a tolerance of ${LEAST_TOLERANCE_WITH_HESS} or more.`],
      ];
    for (const part of partsOf(task)) {
      for (const problem of problemsOf(task, variant, part)) {
        const { iterates } = await judge.expected(problem, part.compared);
        for (const factor of OTHER_ROUNDING) {
          const stretch = await judge.run(`${solution}\nx = x * (${factor})`, problem, part.compared);
          const step = firstDifference(iterates, stretch, tolerance)?.step;
          if (step === undefined) continue;
          const where = problem === variant ? "" : " of a part or a hidden problem";
          const remedy = "Compare fewer steps, or raise the tolerance.";
          return [["rounding", `Rounding errors pass the tolerance at step ${step}${where}. ${remedy}`]];
        }
      }
    }
    return [];
  }
}
