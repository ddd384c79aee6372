import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { reliefDrawing } from "../../figures/relief-svg.tsx";
import { useLab } from "../../state/lab.ts";
import { useLandscape } from "../../state/use-landscape.ts";
import { theme } from "../../ui/theme.ts";
import { useSize } from "../../ui/use-size.ts";
import { Legend } from "../curve-chart.tsx";
import { ExportButton } from "../export-button.tsx";
import { ARROWS } from "../start-handle.tsx";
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
      onTrouble("The browser took its graphics away from this view. Open the tab again to retry."),
    );
    scene.current = new SurfaceScene(element);
    return () => scene.current?.dispose();
  }, []);
  useEffect(() => void (width > 0 && scene.current?.draw(figure, palette, width, height)));

  const [{ terrain }, view] = [figure, scene.current];
  const turn = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    scene.current?.turn(arrow[0] * TURN_PER_KEY, arrow[1] * TURN_PER_KEY);
  };
  return (
    <div class="tab-chart tall">
      <div class="options">
        <p class="hint">
          The landscape's plane, with height as the fourth root of the rise above its lowest point. Drag, or use the
          arrow keys, to turn it.
        </p>
        {terrain && view && (
          <ExportButton
            subject={{
              name: "surface",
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
          onKeyDown={turn}
        />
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
