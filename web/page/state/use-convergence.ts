import { useMemo } from "preact/hooks";
import { measureOf, type Range, type View, withView, type Zoom } from "../../lab/document/view.ts";
import { convergenceFigure, withPinned, withReferences } from "../../lab/figures/convergence.ts";
import { type CurveFigure, wholeOf } from "../../lab/figures/curves.ts";
import type { MethodResult } from "../../lab/workers/core.ts";
import { useLab } from "./lab.ts";
import type { Results } from "./main-runs.ts";
import { useRecording } from "./use-runs.ts";

/** Up to here a curve already holds every step. */
const FULLY_RECORDED_STEPS = 250;

/** The steps in view, where a closer look at them would show more. */
function stepsInView({ zoom, cost, logSteps, best }: View, steps: number): { from: number; to: number } | undefined {
  // The best so far depends on the steps before those in view.
  if (!zoom || cost || best || steps <= FULLY_RECORDED_STEPS) return undefined;
  const [from, to] = zoom.x.map((end) => Math.min(Math.max(logSteps ? 10 ** end : end, 0), steps)) as Range;
  return { from: Math.floor(from), to: Math.ceil(to) };
}

interface Recorded {
  whole?: MethodResult[];
  inView?: MethodResult[];
  isCurrent: boolean;
}

/** The curves of these results in the view's measure, and finer where the view is zoomed in. */
function useCurves(results: Results | undefined, view: View): Recorded {
  const { measure } = view;
  const window = results && stepsInView(view, results.experiment.steps);
  const own = (): Results["experiment"] => (results as Results).experiment;
  const other = useRecording(results && measure && measureOf(view), own);
  const closer = useRecording(window && { ...window, ...measureOf(view) }, own);
  const whole = measure ? (other.value ?? []) : results?.methods;
  return { whole, inView: (closer.isCurrent && closer.value) || whole, isCurrent: other.isCurrent && closer.isCurrent };
}

/** The convergence chart of the present results, over those that are pinned. */
export function useConvergence(): { figure: CurveFigure; whole(): Zoom; isCurrent: boolean } {
  const lab = useLab();
  const { core } = lab.pool;
  const view = lab.view.value;
  const results = lab.results.value;
  const experiment = results?.experiment ?? lab.experiment.value;
  const reference = results?.reference ?? lab.reference.value;
  const pinned = lab.pinned.value;
  const [present, earlier] = [useCurves(results, view), useCurves(pinned, view)];

  const figureOf = (part: "whole" | "inView"): CurveFigure => {
    const figure = convergenceFigure(core, experiment, reference, results?.methods ?? [], present[part]);
    if (!pinned) return figure;
    const { measure, number, cost, logSteps, best } = view;
    const alike = withView(pinned.experiment, { measure, number, cost, logSteps, best });
    return withPinned(figure, convergenceFigure(core, alike, pinned.reference, pinned.methods, earlier[part]));
  };
  // An edit's own render comes before its results do; the chart waits for those.
  const { step: _step, tab: _tab, ...looks } = (experiment.view as Partial<View>) ?? {};
  const named = JSON.stringify([looks, experiment.methods.map(({ label }) => label)]);
  return {
    figure: useMemo(
      () => withReferences(core, figureOf("inView"), view),
      [results?.methods, present.inView, earlier.inView, named],
    ),
    whole: () => wholeOf(withReferences(core, figureOf("whole"), { references: view.references })),
    isCurrent: present.isCurrent && earlier.isCurrent,
  };
}
