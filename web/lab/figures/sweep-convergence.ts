// One method's convergence curve at each value of a sweep with one axis.
import { max, min, range } from "d3-array";
import { computedPart, type Experiment } from "../document/document.ts";
import { showNumber } from "../document/powers.ts";
import { measureOf, viewOf, withView } from "../document/view.ts";
import type { JobOptions } from "../runs/job.ts";
import { cellOf } from "../runs/record.ts";
import { summarize } from "../runs/summarize.ts";
import type { Pool } from "../workers/pool.ts";
import { convergenceFigure, valueAxis, withReferences } from "./convergence.ts";
import type { CurveFigure } from "./curves.ts";
import { shade } from "./inks.ts";
import { type SweepData, sweptAxis } from "./sweep.ts";

const MOST_CURVES = 100;
const MOST_NAMED = 8;

/** Up to `most` of the indices below `count`, evenly spread from the first to the last. */
const spread = (count: number, most: number): number[] =>
  count <= most ? range(count) : range(most).map((at) => Math.round((at * (count - 1)) / (most - 1)));

/** The method whose own number is swept, as the others' curves would all be the same. */
export function sweptMethod({ sweep = [] }: Experiment): number | undefined {
  const [, index] = /^methods\.(\d+)\./.exec(sweep[0]?.path ?? "") ?? [];
  return index === undefined ? undefined : Number(index);
}

export async function sweepConvergence(
  pool: Pool,
  data: SweepData,
  method: number,
  { signal, onProgress }: JobOptions = {},
): Promise<CurveFigure> {
  const { core } = pool;
  const { title, values } = sweptAxis(data, 0);
  const view = viewOf(data.experiment);
  const cells = spread(values.length, MOST_CURVES);
  const figures: CurveFigure[] = [];
  for (const cell of cells) {
    const whole = cellOf(core, data.experiment, cell);
    const alone = { ...whole, view, methods: whole.methods.slice(method, method + 1) };
    const experiment = withView(alone, { methods: [{ colour: 0 }], singles: undefined });
    const results = await summarize(pool, experiment, { signal });
    const recorded = view.measure && (await summarize(pool, experiment, { signal, ...measureOf(view) }));
    figures.push(convergenceFigure(core, experiment, core.reference(computedPart(experiment)), results, recorded));
    onProgress?.(figures.length / cells.length);
  }
  const named = spread(cells.length, MOST_NAMED);
  // The title ends in the number's symbol, where it has one.
  const symbol = /(?<= )\p{L}[²₁₂]?(?=$| \()/u.exec(title)?.[0] ?? title;
  // As few digits as tell the values apart.
  const digits = range(3, 17).find(
    (some) => new Set(Array.from(values, (value) => value.toPrecision(some))).size === new Set(values).size,
  );
  const curves = figures.flatMap((figure, at) =>
    figure.curves.map(({ steps: _steps, band, note, ...curve }) => ({
      ...curve,
      name: `${symbol} = ${showNumber(values[cells[at] as number] as number, digits)}`,
      colour: shade(at / Math.max(1, cells.length - 1)),
      dash: [],
      isUnlisted: !named.includes(at),
      ...(cells.length <= MOST_NAMED && { band, note }),
    })),
  );
  const { x, y } = figures[0] as CurveFigure;
  const floor = min(figures, (figure) => figure.y.floor) ?? 0;
  const figure = {
    x: { ...x, range: [0, max(figures, (one) => one.x.range?.[1]) ?? 1] },
    y: valueAxis(y.title, floor, curves),
    curves,
  } satisfies CurveFigure;
  return withReferences(core, figure, { references: view.references });
}
