import { min, range } from "d3-array";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  coveringLevel,
  type Depth,
  type Dive,
  depthAt,
  extentAt,
  lensPowers,
  squareAbout,
} from "../../lab/figures/camera.ts";
import type { Terrain } from "../../lab/figures/contours.ts";
import { clamp, type Frame } from "../../lab/figures/landscape.ts";
import { type PlaneFigure, roomForLenses } from "../../lab/figures/plane-svg.tsx";
import type { Extent } from "../../lab/workers/core.ts";
import { useLab } from "./lab.ts";
import { useCloseUps } from "./use-close-ups.ts";

/** At the end of a playback the camera lingers, and then draws back to the whole picture. */
const [LINGER_MS, RETREAT_MS] = [450, 1100];

/** How deep the camera is now. Undefined for the finished picture, and without a dive. */
function useDepth(dive: Dive | undefined): Depth | undefined {
  const { timeline } = useLab();
  const step = timeline.moment.value;
  const before = useRef<{ played?: number; endedAt?: number }>({}).current;
  const [, redraw] = useState({});
  const now = performance.now();
  const hasRunOut = step === undefined && (before.played ?? 0) > 0.95 * timeline.end.value;
  if (hasRunOut && !matchMedia("(prefers-reduced-motion: reduce)").matches) before.endedAt = now;
  before.played = timeline.playing.value ? step : undefined;
  const share = clamp((now - (before.endedAt ?? Number.NEGATIVE_INFINITY) - LINGER_MS) / RETREAT_MS, 0, 1);
  const isRetreating = dive && step === undefined && share < 1;
  useEffect(() => {
    if (!isRetreating) return;
    let frame = requestAnimationFrame(function next() {
      redraw({});
      frame = requestAnimationFrame(next);
    });
    const cutShort = (): void => {
      before.endedAt = undefined;
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, cutShort, { capture: true, once: true });
    return () => cancelAnimationFrame(frame);
  }, [isRetreating]);
  if (!isRetreating) return dive && step !== undefined ? depthAt(dive, step) : undefined;
  return depthAt(dive, dive.lastStep).map((depth) => (depth * (1 + Math.cos(Math.PI * share))) / 2) as Depth;
}

/** The camera's ground is ready this many halvings ahead. */
const LOOK_AHEAD = 4;

/** What the camera makes of the automatic frame: a closer one during the run, and lenses once it is over. */
export function useCamera(
  dive: Dive | undefined,
  frame: Frame,
  groundKey: string,
  hasLenses: boolean,
  terrainOver: (extent: Extent, signal: AbortSignal) => Promise<Terrain>,
): Pick<PlaneFigure, "frame" | "closeUp" | "origin" | "magnified"> & { isPartial: boolean } {
  const depth = useDepth(dive);
  const extent = dive && depth ? extentAt(dive, depth) : frame.extent;
  const powers = dive && !depth && hasLenses ? lensPowers(dive, roomForLenses(frame)) : [];
  const levels = dive
    ? (depth ? [extent] : powers.map((power) => squareAbout(dive.centre, 10 ** power))).map((shown) =>
        coveringLevel(dive, shown),
      )
    : [];
  const [level = 0] = levels;
  const known = useCloseUps(
    groundKey + dive?.centre,
    depth ? range(level, level - LOOK_AHEAD, -1) : levels,
    async (at, signal) => ({
      ...(await terrainOver(squareAbout((dive as Dive).centre, 2 ** at), signal)),
      isNested: true,
    }),
  );
  const isPartial = levels.some((at) => !known.has(at));
  if (!dive) return { frame, isPartial };
  if (!depth) {
    const lenses = powers.map((power, at) => ({ power, terrain: known.get(levels[at] as number) }));
    return { frame, magnified: { centre: dive.centre, lenses }, isPartial };
  }
  return {
    frame: { ...frame, extent },
    closeUp: depth[0] > 0 ? known.get(min(known.keys(), (at) => (at >= level ? at : undefined)) ?? level) : undefined,
    origin: depth[0] > 1 ? dive.centre : undefined,
    isPartial,
  };
}
