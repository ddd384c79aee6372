import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { formatNumber } from "../../lab/document/wording.ts";
import { clamp, type Frame, fromPixels, isInSight, type PlanePoint, toPixels } from "../../lab/figures/landscape.ts";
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

/** The start, to drag or to move with the arrow keys. */
export function StartHandle({ frame, at, onMove, onHold }: StartHandleProps): JSX.Element | null {
  const element = useRef<HTMLButtonElement>(null);
  const [left, top] = toPixels(frame, ...at);
  if (!isInSight(frame, [left, top]) && document.activeElement !== element.current) return null;
  const follow = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    const box = element.current?.hasPointerCapture(pointerId) && element.current.parentElement?.getBoundingClientRect();
    if (box)
      onMove(fromPixels(frame, clamp(clientX - box.left, 0, frame.width), clamp(clientY - box.top, 0, frame.height)));
  };
  const grab = ({ button, pointerId }: PointerEvent): void => {
    if (button !== 0) return;
    element.current?.setPointerCapture(pointerId);
    onHold(true);
  };
  const press = (event: KeyboardEvent): void =>
    onArrow(event, ([right, down]) => {
      const stride = PIXELS_PER_KEY * (event.shiftKey ? 5 : 1);
      const [x, y] = [left + right * stride, top + down * stride];
      onHold(Math.min(x, y, frame.width - x, frame.height - y) >= HANDLE_RADIUS);
      onMove(fromPixels(frame, x, y));
    });
  return (
    <button
      ref={element}
      type="button"
      class="start-handle"
      data-drag
      style={{ left: `${clamp(left, 0, frame.width)}px`, top: `${clamp(top, 0, frame.height)}px` }}
      aria-label={`Start, at ${formatNumber(at[0])}, ${formatNumber(at[1])}. Move it with the arrow keys.`}
      onPointerDown={grab}
      onPointerMove={follow}
      onLostPointerCapture={() => onHold(false)}
      onKeyDown={press}
      onBlur={() => onHold(false)}
    />
  );
}
