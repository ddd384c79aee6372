import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { reliefDrawing } from "../../lab/figures/relief-svg.tsx";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { Legend } from "../charts/curve-chart.tsx";
import { useLab } from "../state/lab.ts";
import { useLandscape } from "../state/use-landscape.ts";
import { ArrowButtons, type Direction, onArrow } from "../ui/arrows.tsx";
import { theme } from "../ui/theme.ts";
import { useSize } from "../ui/use-size.ts";
import { SurfaceMarkers } from "./surface-markers.tsx";
import { SurfaceScene } from "./surface-scene.ts";

const SQUARE = { width: 1, height: 1 };
const TURN_PER_KEY = 0.12;

function Surface({ onTrouble }: { onTrouble(message: string): void }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const scene = useRef<SurfaceScene>(null);
  const { width, height } = useSize(frame);
  const figure = useLandscape(SQUARE);
  const palette = theme.value;

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    if (!element.getContext("webgl2", { antialias: true }))
      return onTrouble("This view needs WebGL 2, which this browser does not offer.");
    element.addEventListener("webglcontextlost", () =>
      onTrouble("The browser stopped this view's 3D graphics. Open the tab again to retry."),
    );
    scene.current = new SurfaceScene(element);
    return () => scene.current?.dispose();
  }, []);
  useEffect(() => void (width > 0 && scene.current?.draw(figure, palette, width, height)));

  const [{ terrain }, view] = [figure, scene.current];
  const turn = ([right, down]: Direction): void => scene.current?.turn(right * TURN_PER_KEY, down * TURN_PER_KEY);
  return (
    <div class="tab-chart tall">
      <div class="options">
        <p class="hint">
          The landscape's plane, with height as the fourth root of the rise above its lowest point. Drag, or use the
          arrow keys, to turn it.
        </p>
        <ArrowButtons verb="Turn" onMove={turn} />
        {terrain && view && (
          <ChartButtons
            subject={{
              name: "surface",
              plane: figure,
              isPartial: figure.isPartial,
              draw: () => reliefDrawing(figure, terrain, (aspect) => view.projection(aspect)),
            }}
          />
        )}
      </div>
      <div class="chart-frame" ref={frame}>
        <canvas
          ref={canvas}
          tabIndex={0}
          aria-label="The function as a surface, with each method's path on it"
          onKeyDown={(event) => onArrow(event, turn)}
        />
        {terrain && view && <SurfaceMarkers {...{ figure, terrain, width, height }} scene={view} />}
      </div>
      <Legend curves={figure.trails} />
    </div>
  );
}

export function SurfaceTab(): JSX.Element {
  const [trouble, setTrouble] = useState<string>();
  if (useLab().experiment.value.dimension === 1)
    return <p class="hint">In one dimension the landscape already shows the whole graph of f.</p>;
  return trouble ? <p role="status">{trouble} The other views work without it.</p> : <Surface onTrouble={setTrouble} />;
}
