// What makes a race readable and fair, and a visitor who walks through dimensions and noise levels.
import { expect } from "vitest";
import { convergenceFigure } from "../../web/lab/figures/convergence.ts";
import { drawn, wholeOf } from "../../web/lab/figures/curves.ts";
import { ticksOf } from "../../web/lab/figures/ticks.ts";
import { withDimension, withFunction, withNoise } from "../../web/lab/moves/moves.ts";
import { datasets } from "../../web/lab/tables/datasets.ts";
import { chooseDataset } from "../../web/page/state/regression-moves.ts";
import { openLab, rested } from "./lab.ts";
import { catalog, pool, runsOf } from "./support.ts";

const LADDER = Array.from({ length: 12 }, (_, decade) =>
  [1, 0.5, 0.2].map((rung) => Number(`${rung}e-${decade}`)),
).flat();

export async function visitor(steps) {
  const lab = await openLab();
  const make = (move, argument) => expect(lab.edit(move(catalog, lab.experiment.value, argument))).toBeUndefined();
  lab.edit({ experiment: { ...lab.experiment.value, steps } });
  return {
    lab,
    choose: ({ name, needsData }) => (needsData ? chooseDataset(lab, datasets[0]) : make(withFunction, name)),
    resize: (d) => make(withDimension, d),
    shake: (variance) => make(withNoise, { kind: "multiplicative", variance }),
  };
}

function expectReadable({ experiment, reference, methods }, where) {
  const figure = convergenceFigure(pool.core, experiment, reference, methods);
  const whole = wholeOf(figure);
  const heights = figure.curves
    .filter(({ y }) => y.every(Number.isFinite))
    .flatMap(({ y }) => Array.from(y, (value) => drawn(figure.y, value)))
    .map((height) => Math.min(Math.max(height, whole.y[0]), whole.y[1]));
  const filled = (Math.max(...heights) - Math.min(...heights)) / (whole.y[1] - whole.y[0]);
  expect.soft(filled, `${where}: the medians' share of the height`).toBeGreaterThanOrEqual(0.5);
  for (const axis of ["x", "y"])
    expect.soft(ticksOf(figure[axis], whole[axis], 4).length, `${where}: labels of ${axis}`).toBeGreaterThanOrEqual(3);
}

/** Each method gains at least half the digits of the best rung, which plain runs of every other rung show. */
async function expectFair({ experiment, reference, methods }, where) {
  const { steps } = experiment;
  const replicates = Math.min(experiment.replicates, experiment.dimension > 16 ? 1 : 8);
  const [start] = await runsOf({ ...experiment, steps: 0, replicates: 1 });
  const floor = reference.minimum || 0;
  const digits = (gap) => Math.min(10, Math.log10((start.f - floor) / Math.max(gap, 0)));
  for (const [index, method] of experiment.methods.entries()) {
    // A rung counts by what three quarters of its replicates reach, so that luck makes no rung the best.
    const gainsAfter = async (steps, values) => {
      const sweep = [{ path: "methods.0.stepSize", values }];
      const runs = await runsOf({ ...experiment, steps, replicates, methods: [method], sweep });
      const gained = runs.map(({ status, f }) => (/completed|converged/.test(status) ? digits(f - floor) : -1e9));
      return values.map(
        (_, at) => gained.slice(at * replicates, (at + 1) * replicates).sort((a, b) => a - b)[replicates >> 2],
      );
    };
    // A run that swings may end in a dip, so the best rung is looked at a little earlier too.
    const ofRungs = await gainsAfter(steps, LADDER);
    const top = ofRungs.indexOf(Math.max(...ofRungs));
    ofRungs[top] = Math.min(ofRungs[top], ...(await gainsAfter(Math.floor(0.9 * steps), [LADDER[top]])));
    const best = Math.max(...ofRungs);
    const own = digits(methods[index].finalGap.median);
    const rival = `${where}: ${method.kind} at ${method.stepSize} against ${LADDER[ofRungs.indexOf(best)]}`;
    expect.soft(own, rival).toBeGreaterThanOrEqual(Math.max(0, best / 2 - 0.5));
  }
}

/** Checks the race of this function at each [d, variance], and hands it to `then`. */
export async function expectRaces(kind, steps, places, then = async (_race) => {}) {
  const { lab, choose, resize, shake } = await visitor(steps);
  await choose(kind);
  const seen = new Set();
  for (const [d, variance] of places) {
    if (!kind.needsData) resize(d);
    shake(variance);
    const where = `d = ${lab.experiment.value.dimension}, noise ${variance}`;
    if (seen.has(where)) continue;
    seen.add(where);
    const results = await rested(lab);
    expectReadable(results, where);
    await expectFair(results, where);
    await then({ d, variance, where, experiment: results.experiment });
  }
}

export const PLACES = [1, 2, 16, 1000].flatMap((d) => [0, 0.2, 1].map((variance) => [d, variance]));
