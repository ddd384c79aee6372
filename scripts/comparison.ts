// Rewrites the table in docs/use/tuning.md: every method, tuned alike, by gradient evaluations to a target.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { progressBar } from "../web/cli/progress.ts";
import { freshKind } from "../web/lab/document/catalog.ts";
import { formatCount, formatNumber } from "../web/lab/document/wording.ts";
import { type MethodTuning, type Plan, tune } from "../web/lab/runs/tune.ts";
import { openPool } from "../web/lab/workers/node-host.ts";

const PAGE = "docs/use/tuning.md";
const STEPS = 2000;
const TARGET = 1e-8;
const PLAN: Plan = { goal: "target", budget: 1000, byGradients: true };
const REPLICATES = 31;

const FUNCTIONS = {
  Quartic: { objective: { kind: "skewed-power", power: 4 }, x: [2, 1] },
  "Power tails": { objective: { kind: "power-tails", near: 2, far: 8 }, x: Array<number>(16).fill(2) },
  "Power 8/7": { objective: { kind: "separable-power", power: 8 / 7 }, x: [1, -0.5] },
  Rosenbrock: { objective: { kind: "rosenbrock" }, x: [-1.2, 1] },
};

// Tuning to one start rewards a lucky shot, so each function is also tried from random starts as far out.
const PROBLEMS = Object.fromEntries(
  Object.entries(FUNCTIONS).flatMap(([name, { objective, x }]): [string, object][] => {
    const radius = Math.sqrt(x.reduce((sum, value) => sum + value * value, 0));
    const random = { objective, dimension: x.length, start: { kind: "random", radius }, replicates: REPLICATES };
    return [
      [name, { objective, start: { kind: "point", x } }],
      [`${name}, random`, random],
    ];
  }),
);

function costOf({ after }: MethodTuning): number {
  const holdsTarget = (after?.lateGap ?? Number.POSITIVE_INFINITY) <= TARGET;
  return holdsTarget ? (after?.toTarget as number) : Number.POSITIVE_INFINITY;
}

function cellOf(method: MethodTuning, least: number): string {
  const cost = costOf(method);
  const gap = method.after?.lateGap ?? Number.NaN;
  const missed = Number.isFinite(gap) ? `(${formatNumber(gap, 1)})` : "diverged";
  const text = Number.isFinite(cost) ? formatCount(cost) : missed;
  return (cost === least ? `**${text}**` : text) + (method.ranges.some(({ edge }) => edge !== 0) ? " †" : "");
}

const pool = await openPool(pathToFileURL("dist/cli/"), availableParallelism());
// The flow is a differential equation, solved to a fixed accuracy, and no optimizer that one would run.
const kinds = pool.core.catalog.method.filter(({ name }) => name !== "flow");
const isHamiltonian = kinds.map(({ parameters }) => parameters.some(({ family }) => family === "kinetic"));
const list = new Intl.ListFormat("en-GB");

function verdictOn(problem: string, costs: number[]): string {
  const own = Math.min(...costs.filter((_, index) => isHamiltonian[index]));
  const others = (test: (cost: number) => boolean): string[] =>
    kinds.filter((_, index) => !isHamiltonian[index] && test(costs[index] as number)).map(({ name }) => `\`${name}\``);
  const [ahead, level] = [others((cost) => cost < own), others((cost) => cost === own && Number.isFinite(cost))];
  const standing = ahead.length > 0 ? `**loses** to ${list.format(ahead)}` : "is beaten by no other method";
  const ties = level.length > 0 ? `, and ties with ${list.format(level)}` : "";
  return `- ${problem}: the best Hamiltonian method ${standing}${ties}.`;
}

const columns: string[][] = [];
const verdicts: string[] = [];
const bar = progressBar();
for (const [problem, setting] of Object.entries(PROBLEMS)) {
  const document = { ...setting, steps: STEPS, targetGap: TARGET, methods: kinds.map(freshKind) };
  const onProgress = (share: number): void => bar.update((columns.length + share) / Object.keys(PROBLEMS).length);
  const { methods } = await tune(pool, pool.core.read(JSON.stringify(document)), PLAN, { onProgress });
  const costs = methods.map(costOf);
  columns.push(methods.map((method) => cellOf(method, Math.min(...costs))));
  verdicts.push(verdictOn(problem, costs));
}
bar.clear();
pool.close();

const rows = [
  ["Method", ...Object.keys(PROBLEMS)],
  ["---", ...columns.map(() => "--:")],
  ...kinds.map(({ name }, index) => [`\`${name}\``, ...columns.map((column) => column[index])]),
];
const section = [
  `Gradient evaluations to a gap of ${formatNumber(TARGET)}, after ${formatCount(PLAN.budget)} runs of at most ${formatCount(STEPS)} steps for each method.`,
  rows.map((row) => `| ${row.join(" | ")} |`).join("\n"),
  verdicts.join("\n"),
].join("\n\n");
const between = /(?<=<!-- comparison -->\n).*(?=<!-- end of comparison -->)/s;
writeFileSync(PAGE, readFileSync(PAGE, "utf8").replace(between, `\n${section}\n\n`));
console.log(section);
