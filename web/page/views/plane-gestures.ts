// Zooming and panning a plane by mouse, wheel and fingers. One finger and the bare wheel still scroll the page.
import type { DOMAttributes } from "preact";
import { useRef } from "preact/hooks";
import type { Reframing } from "../../lab/figures/framing.ts";
import { clamp, type PlanePoint } from "../../lab/figures/landscape.ts";

/** A press that moves less than this many pixels is a click. */
const SLOP = 4;

interface Grip {
  /** In shares of the element's size. */
  at: PlanePoint;
  spread: number;
}

function gripOf(event: Event, points: { clientX: number; clientY: number }[]): Grip {
  const { left, top, width, height } = (event.currentTarget as Element).getBoundingClientRect();
  const [p, q = p] = points as [MouseEvent, MouseEvent?];
  return {
    at: [((p.clientX + q.clientX) / 2 - left) / width, ((p.clientY + q.clientY) / 2 - top) / height],
    spread: Math.hypot(p.clientX - q.clientX, p.clientY - q.clientY) || 1,
  };
}

/** The handlers for the element that holds the plane. */
export function usePlaneGestures(
  onReframe: (change: Reframing) => void,
  onClick?: (at: PlanePoint) => void,
): DOMAttributes<HTMLDivElement> {
  const state = useRef<{ grip?: Grip; pressedAt?: PlanePoint }>({}).current;
  const moveTo = (next: Grip): void => {
    const { at, spread } = state.grip ?? next;
    state.grip = next;
    onReframe({ factor: spread / next.spread, pivot: at, shift: [at[0] - next.at[0], at[1] - next.at[1]] });
  };
  const regrip = (event: TouchEvent): void => {
    state.grip = event.touches.length === 2 ? gripOf(event, [...event.touches]) : undefined;
  };
  return {
    onPointerDown(event) {
      if (event.button !== 0 || event.pointerType === "touch" || (event.target as Element).closest("button")) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      Object.assign(state, { grip: gripOf(event, [event]), pressedAt: [event.clientX, event.clientY] });
    },
    onPointerMove(event) {
      if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
      const { pressedAt } = state;
      if (pressedAt && Math.hypot(event.clientX - pressedAt[0], event.clientY - pressedAt[1]) < SLOP) return;
      state.pressedAt = undefined;
      moveTo(gripOf(event, [event]));
    },
    onPointerUp(event) {
      if (state.pressedAt && event.currentTarget.hasPointerCapture(event.pointerId))
        onClick?.(gripOf(event, [event]).at);
    },
    onWheel(event) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      // A touchpad's pinch comes as many small turns, and a wheel's notch as one large one.
      onReframe({ factor: 2 ** (clamp(event.deltaY, -30, 30) / 70), pivot: gripOf(event, [event]).at });
    },
    onTouchStart: regrip,
    onTouchEnd: regrip,
    onTouchMove(event) {
      if (event.touches.length !== 2 || !event.cancelable) return;
      event.preventDefault();
      moveTo(gripOf(event, [...event.touches]));
    },
  };
}
