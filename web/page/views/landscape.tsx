import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { extentOf, type Reframing, reframed } from "../../lab/figures/framing.ts";
import { fromPixels, type PlanePoint } from "../../lab/figures/landscape.ts";
import { PlaneContent } from "../../lab/figures/plane-svg.tsx";
import { FIRST_VIEWPOINT, turned } from "../../lab/figures/relief.ts";
import type { reliefDrawing } from "../../lab/figures/relief-svg.tsx";
import { withFittingReplicates } from "../../lab/moves/moves.ts";
import type { Extent } from "../../lab/workers/core.ts";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { useLab } from "../state/lab.ts";
import { useLandscape, withPlane } from "../state/use-landscape.ts";
import { ArrowButtons, type Direction, onArrow } from "../ui/arrows.tsx";
import { IconButton } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import { theme } from "../ui/theme.ts";
import { Tools } from "../ui/tools.tsx";
import { useSize } from "../ui/use-size.ts";
import { PlaneChooser } from "./plane-chooser.tsx";
import { usePlaneGestures } from "./plane-gestures.ts";
import { StartHandle } from "./start-handle.tsx";
import "./landscape.css";

const Arrows = lazy(async () => (await import("../tabs/step.tsx")).Arrows);

/** Comes with the surface's code, and is not needed before. */
const drawRelief = signal<typeof reliefDrawing>();
const Surface = lazy(async () => {
  const module = await import("./surface.tsx");
  drawRelief.value = module.reliefDrawing;
  return module.Surface;
});

const TURN_PER_KEY = 0.12;
const ZOOM_KEYS: Record<string, number> = { "+": 0.5, "=": 0.5, "-": 2 };

function Switches({ isRelief }: { isRelief: boolean }): JSX.Element {
  const lab = useLab();
  const { follow, frame, plane } = lab.view.value;
  const isFollowing = follow === true && !frame;
  return (
    <>
      {!plane && (
        <button
          type="button"
          class="follow"
          title="As the run plays, follow the best method into the minimum"
          aria-pressed={isFollowing}
          onClick={() => lab.look({ follow: !isFollowing || undefined, frame: undefined })}
        >
          Follow
        </button>
      )}
      {lab.experiment.value.dimension > 1 && (
        <button
          type="button"
          class="relief-switch"
          role="switch"
          aria-label="3D"
          aria-checked={isRelief}
          onClick={() => lab.look({ relief: !isRelief || undefined })}
        >
          <span aria-hidden="true">2D</span>
          <span>3D</span>
        </button>
      )}
    </>
  );
}

export function Landscape(): JSX.Element {
  const lab = useLab();
  const { dimension, replicates } = lab.experiment.value;
  const view = lab.view.value;
  const isRelief = view.relief === true && dimension > 1;
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const [held, setHeld] = useState<Extent>();
  const [viewpoint, setViewpoint] = useState(FIRST_VIEWPOINT);
  const figure = useLandscape(size, isRelief, held);
  const { frame } = figure;
  const isStartFree = !isRelief && (lab.rules?.isStartFree() ?? true);

  const moveStart = ([a, b]: PlanePoint): void => {
    if (lab.ready.value.dimension !== dimension) return;
    const x = withPlane(lab, (plane) => Array.from(plane.pointAt(a, b)));
    lab.edit(withFittingReplicates(lab.experiment.value, { ...lab.experiment.value, start: { kind: "point", x } }));
  };
  const reframe = (change: Reframing): void => {
    // Several moves may come before the next drawing.
    const latest = lab.view.value.frame;
    setHeld(undefined);
    lab.look({ frame: reframed(latest && latest !== view.frame ? extentOf(latest) : frame.extent, change) });
  };
  const unframe = (): void => {
    // The buttons that steer a frame go with it, and must not take the focus along.
    if (document.activeElement?.closest(".steering")) element.current?.focus();
    lab.look({ frame: undefined });
  };
  const pan = ([right, down]: Direction): void => reframe({ shift: [right / 4, down / 4] });
  const turn = ([right, down]: Direction): void =>
    setViewpoint(turned(viewpoint, right * TURN_PER_KEY, down * TURN_PER_KEY));
  const gestures = usePlaneGestures(reframe, ([x, y]) => {
    // While the camera is deep in, a click would put the start all but on the minimum.
    if (isStartFree && !figure.closeUp) moveStart(fromPixels(frame, x * frame.width, y * frame.height));
  });
  const press = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || (event.target as Element).closest("input, dialog"))
      return;
    const factor = ZOOM_KEYS[event.key];
    if (factor) reframe({ factor });
    else if (event.key === "0") unframe();
    else if (isRelief && !event.shiftKey) onArrow(event, turn);
    else if (view.frame) onArrow(event, pan);
  };
  const giveUpRelief = (message: string): void => {
    lab.look({ relief: undefined });
    lab.say(message);
  };
  const ground = figure.closeUp ?? figure.terrain;
  const [draw, name] = isRelief ? [drawRelief.value, "surface"] : [undefined, "landscape"];
  const hints = [replicates > 1 && "dots are replicates", isRelief ? "drag to turn" : isStartFree && "drag the start"];
  return (
    <section class="card landscape" aria-label="Landscape" onKeyDown={press}>
      <header>
        <h2>Landscape</h2>
        <span class="hint">{hints.find(Boolean)}</span>
        <Switches isRelief={isRelief} />
        <Tools of="landscape">
          <IconButton icon="zoomIn" label="Zoom the landscape in" onClick={() => reframe({ factor: 0.5 })} />
          <IconButton icon="zoomOut" label="Zoom the landscape out" onClick={() => reframe({ factor: 2 })} />
          <ChartButtons
            subject={{
              name,
              plane: figure,
              isPartial: figure.isPartial,
              draw: draw && ground && (() => draw(figure, ground, viewpoint)),
            }}
          />
        </Tools>
      </header>
      <div class={isRelief ? "plane is-relief" : "plane"} ref={element} tabIndex={-1} {...gestures}>
        {size.width > 0 &&
          size.height > 0 &&
          (isRelief ? (
            <Surface figure={figure} viewpoint={viewpoint} onTurn={setViewpoint} onTrouble={giveUpRelief} />
          ) : (
            <svg {...size} role="img" aria-label="Contours of the function, with each method's path">
              <PlaneContent figure={figure} palette={theme.value} />
              {view.tab === "step" && <Arrows frame={frame} />}
            </svg>
          ))}
        {size.width > 0 && isStartFree && (
          <StartHandle
            frame={frame}
            at={figure.start}
            onMove={moveStart}
            onHold={(isHeld) => setHeld(isHeld ? frame.extent : undefined)}
          />
        )}
        {(view.frame || isRelief) && (
          <div class="steering">
            <ArrowButtons verb={isRelief ? "Turn" : "Pan the landscape"} onMove={isRelief ? turn : pan} />
            {view.frame && (
              <button type="button" class="small" onClick={unframe}>
                Reset frame
              </button>
            )}
          </div>
        )}
      </div>
      {dimension > 2 && <PlaneChooser />}
    </section>
  );
}
