import { useMemo } from "preact/hooks";
import { shownMethods } from "../../lab/figures/convergence.ts";
import {
  graphExtent,
  type Landmarks,
  landscapeExtent,
  type PlanePoint,
  restingPlaces,
  subscript,
  withMargin,
} from "../../lab/figures/landscape.ts";
import type { PlaneFigure } from "../../lab/figures/plane-svg.tsx";
import { borrowing, type Extent, type MethodResult } from "../../lab/workers/core.ts";
import type { PlaneChoice } from "../../lab/workers/executor.ts";
import type { Size } from "../ui/use-size.ts";
import { type Lab, useLab } from "./lab.ts";
import { useJob } from "./use-job.ts";
import { firstReplicate, planeChoiceOf, usePaths, useRecording } from "./use-runs.ts";

const NO_RESULTS: MethodResult[] = [];

type PlaneHandle = InstanceType<Lab["pool"]["core"]["api"]["Plane"]>;

export function withPlane<T>(lab: Lab, use: (plane: PlaneHandle) => T): T {
  const { core } = lab.pool;
  const { across, up } = planeChoiceOf(lab);
  return borrowing(new core.api.Plane(core.open(lab.readyText.value), across, up), use);
}

function landmarksOf(plane: PlaneHandle): Omit<Landmarks, "ends"> & { isUniform: boolean } {
  const flat = plane.minimizers();
  const minima = Array.from(
    { length: flat.length / 2 },
    (_, i): PlanePoint => [flat[2 * i] as number, flat[2 * i + 1] as number],
  );
  return { start: plane.start(), minima, isUniform: plane.isUniform() };
}

function axisNames(
  dimension: number,
  { across, up }: PlaneChoice,
  isUniform: boolean,
  hasMinimum: boolean,
): [string, string] {
  if (across >= 0) return [`x${subscript(across + 1)}`, `x${subscript(up + 1)}`];
  if (dimension <= 2) return dimension === 2 ? ["x₁", "x₂"] : ["x", hasMinimum ? "f(x) − f*" : "f(x)"];
  if (!isUniform) return ["odd coordinates", "even coordinates"];
  return [dimension > 4 ? "x₁ = x₃ = …" : "x₁ = x₃", ["x₂", "x₂ = x₄"][Math.floor(dimension / 2) - 1] ?? "x₂ = x₄ = …"];
}

/** The landscape of the present experiment at this size. `held` keeps the view still during a drag. */
export function useLandscape(size: Size, held?: Extent): PlaneFigure & { start: PlanePoint; isPartial: boolean } {
  const lab = useLab();
  const { objective, dimension, start: startSetting, seed, steps, replicates, methods: all } = lab.ready.value;
  const text = lab.readyText.value;
  const choice = planeChoiceOf(lab);
  const results = lab.results.value;
  const hasMinimum = !Number.isNaN(lab.reference.value.minimum);

  const place = JSON.stringify([objective, dimension, startSetting, seed, choice]);
  const { start, minima, isUniform } = useMemo(() => withPlane(lab, landmarksOf), [place]);
  const recording = { path: "landscape", ...choice } as const;
  const inChosenPlane = useRecording(choice.across < 0 ? undefined : { ...recording, curves: false }, firstReplicate);
  const whole = (choice.across < 0 ? results?.methods : inChosenPlane.value) ?? NO_RESULTS;
  const ends = useMemo(
    () =>
      restingPlaces(
        results?.methods ?? [],
        whole.map(({ path }) => path),
      ),
    [results, whole],
  );
  const landmarks = { start, minima, ends };
  const extent =
    held ?? (dimension === 1 ? graphExtent(landmarks) : landscapeExtent(landmarks, size.width / size.height));

  // Moving the start within the plane leaves the plane, and so the contours, as they are.
  const terrainKey = JSON.stringify([objective, dimension, extent, choice, isUniform || place]);
  const { value: terrain, isCurrent } = useJob(size.width > 0 ? terrainKey : undefined, async (signal) => {
    const covered = withMargin(extent);
    // The grid costs about as much as ten thousand steps of one run.
    const seconds = (1e4 * lab.pool.core.estimateSeconds(text)) / (replicates * all.length * (steps + 20));
    return {
      extent: covered,
      grid: await lab.pool.run("landscape", { extent: covered, ...choice }, { text, seconds, signal }),
    };
  });

  const paths = usePaths(recording, whole);
  const methods = results ? shownMethods(lab.catalog, results.experiment) : [];
  return {
    frame: { extent, ...size },
    terrain,
    isPartial: !isCurrent || !inChosenPlane.isCurrent,
    start,
    minima,
    trails: methods.map(({ index, name, colour }) => ({ name, colour, path: paths[index] ?? [] })),
    axisNames: axisNames(dimension, choice, isUniform, hasMinimum),
    step: lab.timeline.step.value,
  };
}
