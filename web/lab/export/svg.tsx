import { renderToString } from "preact-render-to-string";
import { showNumber } from "../document/powers.ts";
import type { Titles, View } from "../document/view.ts";
import { methodNames } from "../document/wording.ts";
import { withTitles } from "../figures/curves.ts";
import { curvesDrawing } from "../figures/curves-svg.tsx";
import { fitDrawing } from "../figures/fit-svg.tsx";
import type { Drawing } from "../figures/frame-svg.tsx";
import { provideTypesetter, wrapped } from "../figures/label.ts";
import { svgLabel } from "../figures/label-svg.tsx";
import { texRuns } from "../figures/label-tex.ts";
import { sweepMap } from "../figures/map.ts";
import { mapDrawing } from "../figures/map-svg.tsx";
import { PRINT } from "../figures/palette.ts";
import { planeDrawing } from "../figures/plane-svg.tsx";
import { sweptAxis } from "../figures/sweep.ts";
import type { Subject } from "./subject.ts";

provideTypesetter(texRuns);

export interface Picture {
  svg: string;
  /** In inches. */
  width: number;
  height: number;
}

/** Each size's width in inches, and a plot's in pixels. Type of 12 pixels comes to 8 points on paper, and 18 on a slide. */
const SIZES = {
  column: { inches: 3.25, width: 350, height: 240 },
  page: { inches: 6.75, width: 720, height: 400 },
  slide: { inches: 40 / 3, width: 640, height: 360 },
};

const LINE_HEIGHT = 18;

function drawingOf(
  { curves, zoom, plane, fit, sweep, draw }: Subject,
  titles: Titles,
  width: number,
  height: number,
): Drawing {
  if (draw) return draw();
  if (curves) return curvesDrawing(withTitles(curves, titles), zoom, width, height);
  if (plane) {
    const { frame, axisNames: [x, y] = ["", ""] } = plane;
    // In a column, a plane may be as tall as it is wide.
    const fitting = Math.min(width / frame.width, (width === SIZES.column.width ? width : height) / frame.height);
    const sized = { ...frame, width: frame.width * fitting, height: frame.height * fitting };
    return planeDrawing({ ...plane, frame: sized, axisNames: [titles.x ?? x, titles.y ?? y] });
  }
  if (fit) return fitDrawing(fit, PRINT, width, height);
  const { data, figure, method } = sweep as NonNullable<Subject["sweep"]>;
  return mapDrawing(withTitles(sweepMap(data, figure, method, PRINT), titles), PRINT, width, height);
}

/** The usual titles of the chart's axes, if it takes others. */
export function axisTitlesOf({ curves, plane, sweep, draw }: Subject): string[] | undefined {
  if (draw) return undefined;
  if (curves) return [curves.x.title, curves.y.title];
  return sweep ? ([0, 1] as const).map((axis) => sweptAxis(sweep.data, axis).title) : plane?.axisNames;
}

function methodOf({ method, sweep, curves }: Subject): string | undefined {
  if (!sweep || curves || sweep.figure === "winner") return method;
  return methodNames(sweep.data.catalog, sweep.data.experiment, showNumber)[sweep.method];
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
export function pictureOf(
  subject: Subject,
  usualTitle: string | undefined,
  link: string | undefined,
  { size = "page", titles: all }: Pick<View, "size" | "titles"> = {},
): Picture {
  const { inches, ...room } = SIZES[size];
  const titles = all?.[subject.name] ?? {};
  const title = titles.title ?? usualTitle ?? "";
  const linesOf = (text = "", weight?: string) =>
    wrapped(text, room.width / 1.15 - 12).map((line) => ({ line, weight }));
  const heading = [...linesOf(title, "bold"), ...linesOf(methodOf(subject))];
  const top = heading.length > 0 ? heading.length * LINE_HEIGHT + 6 : 0;
  let drawing = drawingOf(subject, titles, room.width, room.height);
  // A slide's shape is fixed, so its plot gives up the room that the title and the legend take.
  if (size === "slide")
    drawing = drawingOf(subject, titles, room.width, Math.max(200, 2 * room.height - drawing.height - top));
  const shape = room.width / room.height;
  const width = Math.max(room.width, drawing.width, size === "slide" ? (drawing.height + top) * shape : 0);
  const height = size === "slide" ? width / shape : drawing.height + top;
  const printed = { width: inches, height: (inches * height) / width };
  const markup = renderToString(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={`${Number(printed.width.toFixed(4))}in`}
      height={`${Number(printed.height.toFixed(4))}in`}
      viewBox={`0 0 ${width} ${height}`}
      font-family={PRINT.font}
    >
      <title>{title || subject.name}</title>
      <metadata>{link}</metadata>
      <rect width={width} height={height} fill={PRINT.surface} />
      {heading.map(({ line, weight }, at) => (
        <text
          key={at}
          x={width / 2}
          y={(at + 1) * LINE_HEIGHT}
          text-anchor="middle"
          font-size={13}
          font-weight={weight}
        >
          {svgLabel(line, 13)}
        </text>
      ))}
      <g transform={`translate(${(width - drawing.width) / 2} ${top})`}>{drawing.content}</g>
    </svg>,
  );
  return { svg: `${asXml(markup)}\n`, ...printed };
}
