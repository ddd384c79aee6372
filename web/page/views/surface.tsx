// The landscape in three dimensions.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { PlaneFigure } from "../../lab/figures/plane-svg.tsx";
import { Projection, Relief, turned, type Viewpoint } from "../../lab/figures/relief.ts";
import { ReliefOverlay } from "../../lab/figures/relief-svg.tsx";
import { theme } from "../ui/theme.ts";
import { SurfaceScene } from "./surface-scene.ts";

export { reliefDrawing } from "../../lab/figures/relief-svg.tsx";

const TURN_PER_PIXEL = 0.008;

interface SurfaceProps {
  figure: PlaneFigure;
  viewpoint: Viewpoint;
  onTurn(to: Viewpoint): void;
  onTrouble(message: string): void;
}

export function Surface({ figure, viewpoint, onTurn, onTrouble }: SurfaceProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scene = useRef<SurfaceScene>(null);
  const pointer = useRef<PointerEvent>(null);
  const { width, height, extent } = figure.frame;
  const terrain = figure.closeUp ?? figure.terrain;
  const palette = theme.value;
  const relief = useMemo(() => terrain && new Relief(terrain, extent), [terrain, JSON.stringify(extent)]);
  const projection = useMemo(
    () => relief && new Projection(relief, viewpoint, width, height),
    [relief, viewpoint, width, height],
  );

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    if (!element.getContext("webgl2", { antialias: true }))
      return onTrouble("The 3D view needs WebGL 2, which this browser does not offer.");
    element.addEventListener("webglcontextlost", () => {
      if (element.isConnected) onTrouble("The browser stopped the 3D graphics. Switch to 3D again to retry.");
    });
    scene.current = new SurfaceScene(element);
    return () => scene.current?.dispose();
  }, []);
  useLayoutEffect(() => {
    if (relief && projection) scene.current?.draw(relief, projection, palette, { width, height });
  }, [projection, palette]);

  const drag = (event: PointerEvent): void => {
    const before = pointer.current;
    if (!before || !event.isPrimary || !canvas.current?.hasPointerCapture(event.pointerId)) return;
    pointer.current = event;
    const [right, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    onTurn(turned(viewpoint, right * TURN_PER_PIXEL, down * TURN_PER_PIXEL));
  };
  const grab = (event: PointerEvent): void => {
    // With Shift, the drag pans the plane instead.
    if (event.shiftKey || !event.isPrimary) return;
    event.stopPropagation();
    pointer.current = event;
    canvas.current?.setPointerCapture(event.pointerId);
  };
  return (
    <>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="The function as a surface, with each method's path on it. Turn it with the arrow keys."
        onPointerDown={grab}
        onPointerMove={drag}
      />
      <svg class="overlay" width={width} height={height} aria-hidden="true">
        {relief && projection && <ReliefOverlay {...{ figure, relief, projection, palette }} />}
      </svg>
    </>
  );
}
