import type { JSX } from "preact";
import { cssColour, dashOf } from "./theme.ts";

/** A short piece of a method's line. */
export function Swatch({ colour }: { colour: number }): JSX.Element {
  return (
    <svg class="swatch" viewBox="0 0 18 8" aria-hidden="true">
      <path d="M0 4h18" style={{ stroke: cssColour(colour) }} stroke-dasharray={dashOf(colour).join(" ")} />
    </svg>
  );
}
