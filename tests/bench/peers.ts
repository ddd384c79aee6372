// The lab beside what its users would otherwise write. Each peer runs on one core, in doubles and warm.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { buildNative } from "../../scripts/build.ts";
import { ensurePeerPython } from "../../scripts/toolchain.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { ensembles, further, loneRuns, training } from "./peers/workloads.ts";
import { allRuns, built, inLab, isPicked, median, oneCore, printTable, ROUNDS, timed } from "./timing.ts";

const PEERS = ["JavaScript", "NumPy", "JAX", "Numba"];
/** $HDLAB_PEERS is a pattern that picks some columns. Those left out are neither installed nor built. */
const takesPart = (name) => new RegExp(process.env.HDLAB_PEERS ?? "", "i").test(name);
const ONE_THREAD = { OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

/** A program that is told a job in a line of JSON, and answers a line that names a peer. */
function serve(program, args) {
  const env = { ...process.env, ...ONE_THREAD, PYTHONDONTWRITEBYTECODE: "1" };
  const child = spawn(program, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const tell = (message) =>
    child.stdin.write(`${JSON.stringify(message, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value))}\n`);
  const ask = async (peer) => {
    tell(peer);
    return JSON.parse((await lines.next()).value);
  };
  return { tell, ask, close: () => child.stdin.end() };
}

function rowsOf({ rows = 0, values = new Float64Array() } = {}, dimension) {
  const entry = (_, at) => values[(at % dimension) * rows + Math.floor(at / dimension)];
  return { features: new Float64Array(rows * dimension).map(entry), targets: values.slice(rows * dimension) };
}

/** AᵀA/n, and (Aᵀy, yᵀy)/n. It is made before the clock starts, as the lab keeps its factor between runs. */
function gramOf({ rows, values }, dimension) {
  const column = (j) => values.subarray(j * rows, (j + 1) * rows);
  const mean = (a, b) => a.reduce((sum, value, row) => sum + value * b[row], 0) / rows;
  const entry = (_, at) => mean(column(at % dimension), column(Math.floor(at / dimension)));
  return {
    features: new Float64Array(dimension ** 2).map(entry),
    targets: new Float64Array(dimension + 1).map((_, j) => mean(column(j), column(dimension))),
  };
}

/** What a peer needs of the document: each run's start, step size, and damping or decay. */
async function jobOf({ rule, table, byGram, sharedDraws = 0 }, experiment) {
  const { api } = oneCore.core;
  const handle = oneCore.core.open(JSON.stringify(experiment));
  const runs = [...api.sweepGrid(handle).replicates.keys()].flatMap((cell) =>
    Array(experiment.replicates).fill(JSON.parse(api.cellText(handle, cell))),
  );
  const { dimension, steps, noise, replicates } = experiment;
  const columns = table ? table.columns.length - 1 : dimension;
  const [{ steps: checkpoints }] = noise.kind === "minibatch" ? await summarize(oneCore, experiment) : [{ steps: [] }];
  return {
    rule,
    examined: new Uint8Array(steps + 1).map((_, step) => checkpoints.includes(step)),
    steps,
    replicates,
    sharedDraws,
    sigma: Math.sqrt(noise.variance ?? 0),
    starts: runs.map(({ start }) => Float64Array.from(start.x ?? Array(dimension).fill(start.value))),
    stepSizes: runs.map(({ methods: [method] }) => method.stepSize),
    others: runs.map(
      ({ methods: [method] }) => method.damping ?? method.momentum ?? method.beta1 ?? method.parameters?.mu ?? 0,
    ),
    columns,
    ...(byGram ? gramOf : rowsOf)(table, columns),
  };
}

/** Runs that have converged count as alike, and so do those that have diverged. JSON has null for NaN and infinity. */
const clamped = (f) => (f === null || !(f < 1e250) ? 1e250 : Math.max(f, 1e-250));

/** Without noise every run must agree. With it, the draws differ, so the ranks must: Mann and Whitney's test. */
function check(name, ours, theirs, isNoisy) {
  const isNear = (tolerance) => ours.every((f, run) => Math.abs(clamped(theirs[run]) / clamped(f) - 1) < tolerance);
  const count = ours.length;
  const below = ours.reduce((sum, f) => sum + theirs.reduce((sum, other) => sum + (other < f), 0), 0) / count ** 2;
  const ranksAgree = Math.abs(below - 0.5) < 4 / Math.sqrt(6 * count);
  if (theirs.length === count && (!isNoisy ? isNear(1e-6) : count > 1 ? ranksAgree : isNear(0.05))) return;
  throw new Error(`${name} ends at a median f of ${median(theirs)}, and the lab at ${median(ours)}.`);
}

/** Nanoseconds for a step and coordinate, by who ran it. */
async function measure(workload, peers, pool, { javascript, python, native }) {
  const { title, table, document, endsEarly } = workload;
  const data = table && (await oneCore.data.add(table));
  const experiment = oneCore.core.read(JSON.stringify({ ...document, objective: { ...document.objective, data } }));
  const runs = await allRuns(oneCore, experiment);
  if (!endsEarly && runs.some(({ steps }) => steps < experiment.steps)) throw new Error(`${title}: a run ended early.`);
  const ours = runs.map(({ f }) => f);

  const job = await jobOf(workload, experiment);
  javascript?.tell(job);
  python?.tell(job);
  native?.tell({ document: experiment, table: table && { ...table, key: data.digest } });
  const runners = {
    lab: async () => ({ seconds: await timed(inLab(experiment, pool)), finals: ours }),
    ...(native && { native: () => native.ask("native") }),
    ...Object.fromEntries(peers.map((peer) => [peer, () => (peer === "JavaScript" ? javascript : python).ask(peer)])),
  };

  const least = {};
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, run] of Object.entries(runners)) {
      const { seconds, finals } = await run();
      if (round === 0) check(`${title}: ${name}`, ours, finals, experiment.noise.kind !== "none");
      else
        least[name] = Math.min(
          least[name] ?? Infinity,
          (1e9 * seconds) / ours.length / job.steps / experiment.dimension,
        );
    }
  }
  return least;
}

function startServers() {
  const servers = {};
  if (takesPart("JavaScript"))
    servers.javascript = serve(process.execPath, [...process.execArgv, "tests/bench/peers/serve.ts"]);
  if (["NumPy", "JAX", "Numba"].some(takesPart))
    servers.python = serve(ensurePeerPython(), ["tests/bench/peers/serve.py"]);
  if (takesPart("Native")) {
    buildNative("build/native", []);
    servers.native = serve("build/native/native_peer", []);
  }
  return servers;
}

export async function peers() {
  const servers = startServers();
  // On the calling thread, a lone task would sleep between its slices. Nobody's long run stays there.
  const worker = await openPool(built, 1, 0);
  const rows = [];
  const leads = new Map();
  try {
    for (const workload of [...ensembles, ...further, training, ...loneRuns].filter(({ title }) => isPicked(title))) {
      const isLone = loneRuns.includes(workload);
      // NumPy has nothing to vectorize in a lone run.
      const peers = PEERS.filter(
        (peer) => takesPart(peer) && peer !== workload.without && (!isLone || peer !== "NumPy"),
      );
      const times = await measure(workload, peers, isLone ? worker : oneCore, servers);
      if (peers.length > 0) leads.set(workload, Math.min(...peers.map((peer) => times[peer])) / times.lab);
      rows.push([
        workload.title,
        ...["lab", "native", ...PEERS].map((name) => times[name]),
        times.JavaScript && times.JavaScript / times.lab,
        leads.get(workload),
      ]);
    }
  } finally {
    for (const server of [worker, ...Object.values(servers)]) server.close();
  }
  console.log("Nanoseconds for a step and coordinate on one core, and the lab's speed against the peers");
  printTable(["Workload", "The lab", "Native", ...PEERS, "× JavaScript", "× fastest"], rows);
  for (const [name, group] of [
    ["Ensembles and sweeps", ensembles],
    ["Skipped or shared work, and typed rules", further],
  ]) {
    const own = group.flatMap((workload) => leads.get(workload) ?? []);
    if (own.length === 0) continue;
    const mean = own.reduce((product, lead) => product * lead) ** (1 / own.length);
    console.log(
      `${name}: ${mean.toFixed(2)}× the fastest peer, as a geometric mean of ${own.length} of ${group.length}`,
    );
  }
}
