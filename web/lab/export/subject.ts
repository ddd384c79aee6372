import type { Zoom } from "../document/view.ts";
import type { CurveFigure } from "../figures/curves.ts";
import type { FitFigure } from "../figures/fit-svg.tsx";
import type { Drawing } from "../figures/frame-svg.tsx";
import type { PlaneFigure } from "../figures/plane-svg.tsx";
import type { SweepData, SweepFigureName } from "../figures/sweep.ts";

/** A chart that can be exported: curves, a plane, a fit, a sweep (as a map unless it has curves), or any drawing. */
export interface Subject {
  name: string;
  /** Printed above the picture of a chart that shows one method and has no legend to name it. */
  method?: string;
  /** The chart is still waiting for some of its own runs. */
  isPartial?: boolean;
  curves?: CurveFigure;
  zoom?: Zoom;
  plane?: PlaneFigure;
  fit?: FitFigure;
  draw?(): Drawing;
  sweep?: { data: SweepData; figure: SweepFigureName; method: number };
}
