import type { ComponentChildren } from "preact";
import { runsOf } from "./label.ts";

const MATH_FONT = "'STIX Two Text', 'Times New Roman', Times, serif";
/** A serif face looks smaller than a sans of the same size. */
const MATH_SIZE = 1.12;

/** The content of a <text> element whose type has this size. It uses only what SVG 1.1 has. */
export function svgLabel(label: string, fontSize = 12): ComponentChildren {
  const runs = runsOf(label);
  const pixels = (ems: number): number => Number((ems * fontSize).toFixed(2));
  return runs.map(({ text, math, size, rise }, at) => {
    const dy = pixels((runs[at - 1]?.rise ?? 0) - rise);
    if (!math && size === 1 && dy === 0) return text;
    return (
      <tspan
        key={at}
        dy={dy || undefined}
        font-size={pixels(size * (math ? MATH_SIZE : 1))}
        font-family={math && MATH_FONT}
        font-weight={math && "normal"}
        font-style={math === "italic" ? math : undefined}
      >
        {text.replace(/^ | $/g, "\u00a0")}
      </tspan>
    );
  });
}
