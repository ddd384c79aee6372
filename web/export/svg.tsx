import { renderToString } from "preact-render-to-string";
import { curvesDrawing } from "../figures/curves-svg.tsx";
import { fitDrawing } from "../figures/fit-svg.tsx";
import type { Drawing } from "../figures/frame-svg.tsx";
import { sweepMap } from "../figures/map.ts";
import { mapDrawing } from "../figures/map-svg.tsx";
import { PRINT } from "../figures/palette.ts";
import { planeDrawing } from "../figures/plane-svg.tsx";
import type { Subject } from "./subject.ts";

export interface Picture {
  svg: string;
  width: number;
  height: number;
}

const TITLE_HEIGHT = 30;

function drawingOf({ curves, zoom, plane, fit, sweep, draw }: Subject): Drawing {
  if (draw) return draw();
  if (curves) return curvesDrawing(curves, zoom);
  if (plane) return planeDrawing(plane);
  if (fit) return fitDrawing(fit, PRINT);
  const { data, figure, method } = sweep as NonNullable<Subject["sweep"]>;
  return mapDrawing(sweepMap(data, figure, method, PRINT), PRINT);
}

/** A vector picture that stands alone, with the link that reproduces it in its metadata. */
export function pictureOf(subject: Subject, title: string | undefined, link: string | undefined): Picture {
  const { width, content, ...drawing } = drawingOf(subject);
  const top = title ? TITLE_HEIGHT : 0;
  const height = drawing.height + top;
  const markup = renderToString(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family={PRINT.font}
    >
      <title>{title ?? subject.name}</title>
      <metadata>{link}</metadata>
      <rect width={width} height={height} fill={PRINT.surface} />
      {title && (
        <text
          x={width / 2}
          y={20}
          text-anchor="middle"
          font-size={Math.min(15, (1.7 * width) / title.length)}
          font-weight="bold"
        >
          {title}
        </text>
      )}
      <g transform={`translate(0 ${top})`}>{content}</g>
    </svg>,
  );
  // XML has no way to write most control characters.
  return { svg: `${markup.replace(/[\p{Cc}\ufffe\uffff]/gu, " ")}\n`, width, height };
}
