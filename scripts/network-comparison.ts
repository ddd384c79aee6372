// Rewrites the networks' tables in docs/use/tuning.md and docs/use/networks.md: methods that take minibatches,
// tuned alike on the training loss, and judged on rows and seeds that the tuner never met.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { progressBar } from "../web/cli/progress.ts";
import { freshKind, named } from "../web/lab/document/catalog.ts";
import type { Experiment, Kinded } from "../web/lab/document/document.ts";
import { formatNumber } from "../web/lab/document/wording.ts";
import { summarize } from "../web/lab/runs/summarize.ts";
import { type Plan, tune, withTunedValues } from "../web/lab/runs/tune.ts";
import type { MethodResult, Recording } from "../web/lab/workers/core.ts";
import { openPool } from "../web/lab/workers/node-host.ts";

const PLAN: Plan = { goal: "late-gap", budget: 1000, byGradients: false };
const SMOOTHING = 1e-8;
const TRIAL = { seed: 100, replicates: 32 };
const SETS = { Spirals: { data: { name: "spirals" } }, Votes: { data: { name: "election-1996" }, target: "vote" } };

const pool = await openPool(pathToFileURL("dist/cli/"), availableParallelism());
const { catalog } = pool.core;
const explicit = (energy: string, smoothing?: number): [string, Kinded] => [
  `\`first-explicit\`, \`${energy}\``,
  { ...freshKind(named(catalog.method, "first-explicit")), kinetic: { kind: energy, smoothing } },
];
const METHODS = [
  explicit("quadratic"),
  explicit("relativistic"),
  explicit("absolute", SMOOTHING),
  explicit("nuclear", SMOOTHING),
  ...["gradient-descent", "nesterov", "adagrad", "rmsprop", "adam", "lion"].map((name): [string, Kinded] => [
    `\`${name}\``,
    freshKind(named(catalog.method, name)),
  ]),
];

const last = (values: Float64Array): string => formatNumber(values.at(-1) as number, 2);
const withBand = ({ values, low, high }: MethodResult): string => `${last(values)} (${last(low)} to ${last(high)})`;

async function tuned(set: object, onProgress: (share: number) => void): Promise<[Experiment, boolean[]]> {
  const document = {
    objective: { kind: "network", hidden: [12, 12], loss: "logistic", holdout: 0.2, ...set },
    noise: { kind: "minibatch", size: 32 },
    steps: 500,
    replicates: 9,
    methods: METHODS.map(([, method]) => method),
  };
  const experiment = pool.core.read(await pool.data.detach(JSON.stringify(document)));
  const tuning = await tune(pool, experiment, PLAN, { onProgress });
  const onEdge = tuning.methods.map(({ ranges }) => ranges.some(({ edge }) => edge !== 0));
  return [{ ...withTunedValues(experiment, tuning), ...TRIAL }, onEdge];
}

function rewrite(page: string, heads: string[], columns: string[][]): void {
  const rows = [
    ["Method", ...heads],
    ["---", ...heads.map(() => "--:")],
    ...METHODS.map(([name], index) => [name, ...columns.map((column) => column[index])]),
  ];
  const table = rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
  const between = /(?<=<!-- networks -->\n).*(?=<!-- end of networks -->)/s;
  writeFileSync(page, readFileSync(page, "utf8").replace(between, `\n${table}\n\n`));
  console.log(table);
}

const bar = progressBar();
const columns: string[][] = [];
for (const [name, set] of Object.entries(SETS)) {
  const [experiment, onEdge] = await tuned(set, (share) => bar.update((columns.length + share) / 2));
  const record = (measure: Recording["measure"]): Promise<MethodResult[]> => summarize(pool, experiment, { measure });
  const heldOut = await record("heldOutLoss");
  const least = Math.min(...heldOut.map(({ values }) => values.at(-1) as number));
  columns.push(
    heldOut.map(({ values }, index) => {
      return (values.at(-1) === least ? `**${last(values)}**` : last(values)) + (onEdge[index] ? " †" : "");
    }),
  );
  if (name !== "Spirals") continue;
  const settings = experiment.methods.map((method) =>
    named(catalog.method, method.kind)
      .parameters.filter(({ name, symbol }) => symbol && typeof method[name] === "number")
      .map(({ name, symbol }) => `${symbol} ${formatNumber(method[name] as number, 3)}`)
      .join(", "),
  );
  const accuracy = (await record("heldOutAccuracy")).map(
    ({ values }) => `${Math.round(100 * (values.at(-1) as number))}%`,
  );
  rewrite(
    "docs/use/networks.md",
    ["Tuned values", "Training loss", "Held-out loss", "Held-out accuracy"],
    [settings, (await record("loss")).map(withBand), heldOut.map(withBand), accuracy],
  );
}
bar.clear();
pool.close();
rewrite("docs/use/tuning.md", Object.keys(SETS), columns);
