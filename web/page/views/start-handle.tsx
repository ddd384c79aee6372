import type { JSX } from "preact";
import { formatNumber } from "../../lab/document/wording.ts";
import { type Frame, fromPixels, type PlanePoint, toPixels } from "../../lab/figures/landscape.ts";
import { onArrow } from "../ui/arrows.tsx";

interface StartHandleProps {
  frame: Frame;
  at: PlanePoint;
  onMove(to: PlanePoint): void;
  /** The view holds still between a grab and its release. */
  onHold(isHeld: boolean): void;
}

const PIXELS_PER_KEY = 6;
/** When a key takes the start nearer than this to an edge, the view makes room. */
const HANDLE_RADIUS = 22;

/** The start, to drag or to move with the arrow keys. With a mouse, a press anywhere puts it there. */
export function StartHandle({ frame, at, onMove, onHold }: StartHandleProps): JSX.Element {
  const [left, top] = toPixels(frame, ...at);
  const moveTo = (x: number, y: number): void =>
    onMove(fromPixels(frame, Math.min(Math.max(x, 0), frame.width), Math.min(Math.max(y, 0), frame.height)));
  const follow = ({ currentTarget, clientX, clientY }: PointerEvent): void => {
    const box = (currentTarget as Element).getBoundingClientRect();
    moveTo(clientX - box.left, clientY - box.top);
  };
  const grab = (event: PointerEvent): void => {
    const onHandle = event.target !== event.currentTarget;
    // A finger elsewhere is scrolling the page.
    if (event.button !== 0 || (event.pointerType === "touch" && !onHandle)) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    onHold(true);
    if (!onHandle) follow(event);
  };
  const press = (event: KeyboardEvent): void =>
    onArrow(event, ([right, down]) => {
      const stride = PIXELS_PER_KEY * (event.shiftKey ? 5 : 1);
      const [x, y] = [left + right * stride, top + down * stride];
      onHold(Math.min(x, y, frame.width - x, frame.height - y) >= HANDLE_RADIUS);
      onMove(fromPixels(frame, x, y));
    });
  return (
    <div
      class="drag-surface"
      data-drag
      onPointerDown={grab}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && follow(event)}
      onLostPointerCapture={() => onHold(false)}
    >
      <button
        type="button"
        class="start-handle"
        style={{ left: `${left}px`, top: `${top}px` }}
        aria-label={`Start, at ${formatNumber(at[0])}, ${formatNumber(at[1])}. Move it with the arrow keys.`}
        onKeyDown={press}
        onBlur={() => onHold(false)}
      />
    </div>
  );
}
