// Labels with $…$ in them, on a canvas and in the page.
import { signal } from "@preact/signals";
import { sum } from "d3-array";
import type { JSX } from "preact";
import { hasMath, inMathFace, provideTypesetter, type Run, runsOf, unescaped } from "../../lab/figures/label.ts";

const MATH_FACE = '"Lab Math", math';
/** A serif face looks smaller than a sans of the same size. */
const MATH_SIZE = 1.15;

const isTypesetterHere = signal(false);

/** Fetches the typesetter if one of these labels needs it. A component that asks is drawn again once it is here. */
export function canTypeset(labels: string[]): boolean {
  if (!labels.some(hasMath)) return false;
  if (!isTypesetterHere.value)
    void import("../../lab/figures/label-tex.ts").then(({ texRuns }) => {
      provideTypesetter(texRuns);
      isTypesetterHere.value = true;
    });
  return isTypesetterHere.value;
}

/** Calls `use` for each run, with the context set in its font, which it then takes back. */
function inRuns(ctx: CanvasRenderingContext2D, label: string, use: (text: string, rise: number) => number): number {
  if (!hasMath(label)) return use(unescaped(label), 0);
  const { font } = ctx;
  const [, weight, pixels, family] = /^(.*?)([\d.]+)px (.*)$/.exec(font) ?? [];
  const em = Number(pixels);
  const fontOf = ({ math, size }: Run): string =>
    math ? `${em * size * MATH_SIZE}px ${MATH_FACE}` : `${weight}${em * size}px ${family}`;
  const total = sum(runsOf(label), (run) => {
    ctx.font = fontOf(run);
    return use(inMathFace(run), run.rise * em);
  });
  ctx.font = font;
  return total;
}

export function measureLabel(ctx: CanvasRenderingContext2D, label: string): number {
  return inRuns(ctx, label, (text) => ctx.measureText(text).width);
}

/** From its left end, on the baseline at `y`. */
export function paintLabel(
  ctx: CanvasRenderingContext2D,
  label: string,
  [left, y]: [number, number],
  how: "fillText" | "strokeText" = "fillText",
): void {
  let x = left;
  inRuns(ctx, label, (text, rise) => {
    ctx[how](text, x, y - rise);
    x += ctx.measureText(text).width;
    return 0;
  });
}

export function Label({ text }: { text: string }): JSX.Element {
  if (!canTypeset([text])) return <>{unescaped(text)}</>;
  return (
    <span>
      {runsOf(text).map((run, at) => (
        <span
          key={at}
          style={{
            fontFamily: run.math && MATH_FACE,
            fontWeight: run.math && 400,
            fontSize: `${run.size * (run.math ? MATH_SIZE : 1)}em`,
            verticalAlign: `${run.rise / run.size}em`,
            lineHeight: run.math && 0,
          }}
        >
          {inMathFace(run)}
        </span>
      ))}
    </span>
  );
}
