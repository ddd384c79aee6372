import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { PlaneFigure, Terrain } from "../../lab/figures/plane-svg.tsx";
import { Relief } from "../../lab/figures/relief.ts";
import { ReliefMarkers } from "../../lab/figures/relief-svg.tsx";
import { theme } from "../ui/theme.ts";
import type { Size } from "../ui/use-size.ts";
import { useWindowEvent } from "../ui/use-window-event.ts";
import type { SurfaceScene } from "./surface-scene.ts";

/** In a narrower frame, the scene shrinks to the width. */
const NARROWEST_ASPECT = 1.2;

interface SurfaceMarkersProps extends Size {
  figure: PlaneFigure;
  terrain: Terrain;
  scene: SurfaceScene;
}

/** The paths' markers, laid over the scene. */
export function SurfaceMarkers({ figure, terrain, scene, width, height }: SurfaceMarkersProps): JSX.Element {
  const relief = useMemo(() => new Relief(terrain), [terrain]);
  const [, redraw] = useState({});
  // The scene aims its camera after this is first drawn, and then turns on these events.
  useEffect(() => redraw({}), [terrain, width, height]);
  useWindowEvent("pointermove", ({ buttons }) => buttons && redraw({}));
  useWindowEvent("keydown", () => redraw({}));
  useWindowEvent("click", () => redraw({}));
  const tall = Math.min(height, width / NARROWEST_ASPECT);
  return (
    <svg class="overlay" width={width} height={height} viewBox={`0 0 ${width} ${tall}`} aria-hidden="true">
      <ReliefMarkers
        {...{ figure, relief, width }}
        height={tall}
        project={scene.projection(width / tall)}
        palette={theme.value}
      />
    </svg>
  );
}
