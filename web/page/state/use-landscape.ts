import { useMemo } from "preact/hooks";
import { computedPart, type Experiment } from "../../lab/document/document.ts";
import { diveAfter, leaders } from "../../lab/figures/camera.ts";
import type { Terrain } from "../../lab/figures/contours.ts";
import { shownMethods } from "../../lab/figures/convergence.ts";
import { extentOf } from "../../lab/figures/framing.ts";
import {
  clamp,
  graphExtent,
  type Landmarks,
  landscapeExtent,
  type PlanePoint,
  restingPlaces,
  subscript,
  withMargin,
} from "../../lab/figures/landscape.ts";
import type { PlaneFigure } from "../../lab/figures/plane-svg.tsx";
import { borrowing, type Cloud, type Extent, type MethodResult } from "../../lab/workers/core.ts";
import type { PlaneChoice } from "../../lab/workers/executor.ts";
import type { Size } from "../ui/use-size.ts";
import { type Lab, useLab } from "./lab.ts";
import { useCamera } from "./use-camera.ts";
import { type Answer, useJob } from "./use-job.ts";
import { firstReplicate, planeChoiceOf, settledExperiment, usePaths, useRecording } from "./use-runs.ts";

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

/** Under noise, where each method's first replicates are as the run goes on. */
function useClouds(choice: PlaneChoice): Answer<Cloud[]> {
  const lab = useLab();
  const experiment = settledExperiment(lab);
  const text = experiment && experiment.replicates > 1 ? computedPart(experiment) : undefined;
  return useJob(text && JSON.stringify(choice) + text, (signal) => {
    const options = { text: text as string, seconds: lab.pool.core.estimateSeconds(text as string), signal };
    return Promise.all(
      (experiment as Experiment).methods.map((_, method) => lab.pool.run("cloud", { method, ...choice }, options)),
    );
  });
}

async function terrainOver(lab: Lab, extent: Extent, signal: AbortSignal): Promise<Terrain> {
  const { steps, replicates, methods } = lab.ready.value;
  const text = lab.readyText.value;
  // The grid costs about as much as ten thousand steps of one run.
  const seconds = (1e4 * lab.pool.core.estimateSeconds(text)) / (replicates * methods.length * (steps + 20));
  const grid = await lab.pool.run("landscape", { extent, ...planeChoiceOf(lab) }, { text, seconds, signal });
  return { extent, grid };
}

export interface LandscapeFigure extends PlaneFigure {
  start: PlanePoint;
  isPartial: boolean;
}

/** The landscape of the present experiment at this size. `held` keeps the view still during a drag. */
export function useLandscape(size: Size, isRelief: boolean, held?: Extent): LandscapeFigure {
  const lab = useLab();
  const { objective, penalty, dimension, start: startSetting, seed } = lab.ready.value;
  const view = lab.view.value;
  const choice = planeChoiceOf(lab);
  const results = lab.results.value;
  const hasMinimum = !Number.isNaN(lab.reference.value.minimum);
  const isGraph = dimension === 1;

  const place = useMemo(
    () => JSON.stringify([objective, penalty, dimension, startSetting, seed, choice]),
    [lab.readyText.value, choice.across, choice.up],
  );
  const { start, minima, isUniform } = useMemo(() => withPlane(lab, landmarksOf), [place]);
  const recording = { path: "landscape", ...choice } as const;
  const inChosenPlane = useRecording(choice.across < 0 ? undefined : { ...recording, curves: false }, firstReplicate);
  const runs = results?.methods ?? NO_RESULTS;
  const whole = (choice.across < 0 ? runs : inChosenPlane.value) ?? NO_RESULTS;
  const ends = useMemo(
    () =>
      restingPlaces(
        runs,
        whole.map(({ path }) => path),
      ),
    [runs, whole],
  );
  const landmarks = { start, minima, ends };
  const aspect = isRelief ? clamp(size.width / size.height, 1, 3) : size.width / size.height;
  const chosen = view.frame && extentOf(view.frame, isGraph ? undefined : aspect);
  const extent = held ?? chosen ?? (isGraph ? graphExtent(landmarks) : landscapeExtent(landmarks, aspect));

  // Moving the start within the plane leaves the plane, and so the contours, as they are.
  const groundKey = JSON.stringify([objective, penalty, dimension, choice, isUniform || place]);
  const extentKey = JSON.stringify(extent);
  const isDrawn = size.width > 0 && size.height > 0;
  const { value: terrain, isCurrent } = useJob(isDrawn ? groundKey + extentKey : undefined, (signal) =>
    terrainOver(lab, withMargin(extent), signal),
  );

  const methods = useMemo(() => (results ? shownMethods(lab.catalog, results.experiment) : []), [results]);
  const shownKey = String(methods.map(({ index }) => index));
  const leaderAt = useMemo(() => leaders(methods.map(({ index }) => runs[index] as MethodResult)), [runs, shownKey]);
  // A plane of chosen coordinates passes through the start, and not through the minimum.
  const isFollowing = isDrawn && view.follow && !chosen && !view.plane;
  const dive = useMemo(() => {
    const winner = runs[methods[leaderAt() ?? -1]?.index ?? -1];
    return isFollowing && winner && results ? diveAfter(winner, minima, extent, results.reference, isGraph) : undefined;
  }, [isFollowing, leaderAt, minima, extentKey]);
  const camera = useCamera(dive, { extent, ...size }, groundKey, !isRelief, (square, signal) =>
    terrainOver(lab, square, signal),
  );

  const paths = usePaths(recording, whole);
  const clouds = useClouds(choice);
  const step = lab.timeline.moment.value;
  const leader = methods.length > 1 ? leaderAt(step) : 0;
  return {
    // Near 0, a frame of the user's own is labelled as the camera's is.
    origin: chosen && [0, 0],
    ...camera,
    ...(held && { frame: { extent, ...size } }),
    terrain,
    isPartial: !isCurrent || !inChosenPlane.isCurrent || !clouds.isCurrent || camera.isPartial,
    start,
    minima,
    trails: methods.map(({ index, name, colour }, at) => ({
      name,
      colour,
      path: paths[index] ?? [],
      cloud: clouds.value?.[index],
      isLeader: at === leader,
    })),
    axisNames: axisNames(dimension, choice, isUniform, hasMinimum),
    step,
  };
}
