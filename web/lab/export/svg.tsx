import type { JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { methodNames } from "../document/wording.ts";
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
const METHOD_HEIGHT = 20;

function drawingOf({ curves, zoom, plane, fit, sweep, draw }: Subject): Drawing {
  if (draw) return draw();
  if (curves) return curvesDrawing(curves, zoom);
  if (plane) return planeDrawing(plane);
  if (fit) return fitDrawing(fit, PRINT);
  const { data, figure, method } = sweep as NonNullable<Subject["sweep"]>;
  return mapDrawing(sweepMap(data, figure, method, PRINT), PRINT);
}

function methodOf({ method, sweep, curves }: Subject): string | undefined {
  if (!sweep || curves || sweep.figure === "winner") return method;
  return methodNames(sweep.data.catalog, sweep.data.experiment)[sweep.method];
}

/** Preact writes HTML, which allows an attribute with no value, "]]>" and characters that XML has no way to write. */
function asXml(html: string): string {
  const withValues = (tag: string): string =>
    tag.replace(/( [\w:-]+)(="[^"]*")?/g, (_, name, value = '=""') => name + value);
  return html
    .replace(/<\w+(?: [\w:-]+(?:="[^"]*")?)+/g, withValues)
    .replaceAll("]]>", "]]&gt;")
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
}

/** A vector picture that stands alone, with the link that reproduces it in its metadata. */
export function pictureOf(subject: Subject, title: string | undefined, link: string | undefined): Picture {
  const { width, content, ...drawing } = drawingOf(subject);
  const method = methodOf(subject);
  const top = (title ? TITLE_HEIGHT : 0) + (method ? METHOD_HEIGHT : 0);
  const centred = (text: string, y: number, size: number, weight?: string): JSX.Element => (
    <text
      x={width / 2}
      y={y}
      text-anchor="middle"
      font-size={Math.min(size, (1.7 * width) / text.length)}
      font-weight={weight}
    >
      {text}
    </text>
  );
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
      {title && centred(title, 20, 15, "bold")}
      {method && centred(method, top - 4, 13)}
      <g transform={`translate(0 ${top})`}>{content}</g>
    </svg>,
  );
  return { svg: `${asXml(markup)}\n`, width, height };
}
