// The page's own components at the start of the opening race, with its landscape and its finished curves as SVG.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { render } from "preact-render-to-string";
import { convergenceFigure } from "../../web/lab/figures/convergence.ts";
import { wholeOf } from "../../web/lab/figures/curves.ts";
import { plotIn } from "../../web/lab/figures/frame-svg.tsx";
import { landscapeExtent, type PlanePoint, withMargin } from "../../web/lab/figures/landscape.ts";
import { FUTURE_OPACITY, linesOf, lineWidthOf } from "../../web/lab/figures/marks.ts";
import { groundShades, type Palette, seriesColours } from "../../web/lab/figures/palette.ts";
import { PlaneContent } from "../../web/lab/figures/plane-svg.tsx";
import { ticksOf } from "../../web/lab/figures/ticks.ts";
import type { Core } from "../../web/lab/workers/core.ts";
import { type Host, Pool } from "../../web/lab/workers/pool.ts";
import { App } from "../../web/page/app.tsx";
import { Lab, LabContext } from "../../web/page/state/lab.ts";
import type { Results } from "../../web/page/state/main-runs.ts";
import type { Keeper } from "../../web/page/state/rules.ts";
import { withPlane } from "../../web/page/state/use-landscape.ts";
import { theme } from "../../web/page/ui/theme.ts";

export interface Still {
  markup: string;
  /** The styles that give its colours, light and dark. */
  colours: string;
}

/** The landscape is drawn as a square, and fitted to its panel's width, as the live one is. */
const SIDE = 360;

async function landscapeOf(lab: Lab, palette: Palette): Promise<JSX.Element> {
  const [start, minimum] = withPlane(lab, (plane) => [plane.start(), Array.from(plane.minimizers()) as PlanePoint]);
  const minima = [minimum as PlanePoint];
  const extent = landscapeExtent({ start: start as PlanePoint, minima, ends: [] }, 1);
  const covered = withMargin(extent);
  const options = { text: lab.readyText.value, seconds: 0 };
  const grid = await lab.pool.run("landscape", { extent: covered, across: -1, up: -1 }, options);
  const figure = {
    frame: { extent, width: SIDE, height: SIDE },
    terrain: { grid, extent: covered },
    minima,
    trails: [],
  };
  return (
    <svg viewBox={`0 ${SIDE / 2 - 1} ${SIDE} 2`} role="presentation">
      <PlaneContent figure={figure} palette={palette} />
    </svg>
  );
}

/** The plot stretches with the window, so its places are in hundredths of its size. */
function curvesOf(core: Core, { experiment, reference, methods }: Results, palette: Palette): JSX.Element {
  const figure = convergenceFigure(core, experiment, reference, methods);
  const shown = wholeOf(figure);
  const { xAt, yAt } = plotIn({ left: 0, right: 100, top: 0, bottom: 100 }, shown);
  const share = (place: number): string => `${place.toFixed(1)}%`;
  return (
    <svg role="presentation" fill={palette.muted} font-size={12}>
      {ticksOf(figure.x, shown.x, 3).map(({ value, label }) => (
        <g key={label}>
          <line x1={share(xAt(value))} x2={share(xAt(value))} y2="100%" stroke={palette.grid} />
          <text x={share(xAt(value))} y="100%" dy={18} text-anchor="middle">
            {label}
          </text>
        </g>
      ))}
      {ticksOf(figure.y, shown.y, 5).map(({ value, label }) => (
        <g key={label}>
          <line y1={share(yAt(value))} y2={share(yAt(value))} x2="100%" stroke={palette.grid} />
          <text x={-7} y={share(yAt(value))} dy={4} text-anchor="end">
            {label}
          </text>
        </g>
      ))}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="presentation" fill="none">
        {linesOf(figure, shown, palette, 150).map(({ name, points, ink }) => (
          <polyline
            key={name}
            points={points.map(({ x, y }) => [xAt(x), yAt(y)].map((place) => place.toFixed(1))).join(" ")}
            stroke={ink}
            stroke-width={lineWidthOf(palette)}
            opacity={FUTURE_OPACITY}
            vector-effect="non-scaling-stroke"
          />
        ))}
      </svg>
    </svg>
  );
}

async function openingLab(core: Core): Promise<Lab> {
  const never = signal(false);
  const keeper = { canUndo: never, canRedo: never, read: async () => undefined, write() {} } as unknown as Keeper;
  const lab = await Lab.open(new Pool({ core, workers: 0 } as Host), () => keeper);
  while (!lab.results.value?.complete) await new Promise((resume) => setTimeout(resume));
  lab.timeline.race();
  return lab;
}

function replaced(markup: string, part: RegExp, by: string): string {
  if (!part.test(markup)) throw new Error(`The first screen has nothing like ${part}.`);
  return markup.replace(part, () => by);
}

export async function stillOf(core: Core): Promise<Still> {
  const lab = await openingLab(core);
  // Each colour of the light theme that the figures use, with its twin in the dark.
  const twins = new Map<string, string>();
  const twinned = (inks: (isDark: boolean) => (key: number) => string) => (key: number) => {
    twins.set(inks(false)(key), inks(true)(key));
    return inks(false)(key);
  };
  const palette = { ...theme.value, colourOf: twinned(seriesColours), shadeOf: twinned(groundShades) };
  // A tenth of a cell is finer than the eye sees. The pictures' parts lose their names, which are the live ones'.
  const pictureOf = (svg: JSX.Element): string =>
    `<div class="picture" aria-hidden="true">${render(svg)
      .replace(/ class=".*?"/g, "")
      .replace(/ d=".*?"/g, (path) =>
        path.replace(/\d+\.\d\d+/g, (number) => String(Number(Number(number).toFixed(1)))),
      )}</div>`;

  let markup = render(
    <LabContext.Provider value={lab}>
      <App />
    </LabContext.Provider>,
  );
  markup = replaced(markup, /(?<=<div class="plane"[^>]*>)/, pictureOf(await landscapeOf(lab, palette)));
  markup = replaced(markup, /<canvas.*?<\/canvas>/, pictureOf(curvesOf(core, lab.results.value as Results, palette)));
  markup = markup.replaceAll('aria-busy="false"', 'aria-busy="true"').replace(/<input type="file".*?>/, "");
  for (const [at, light] of [...twins.keys()].entries()) markup = markup.replaceAll(`"${light}"`, `"var(--ink${at})"`);
  const rule = (inks: Iterable<string>): string =>
    `:root{${[...inks].map((ink, at) => `--ink${at}:${ink}`).join(";")}}`;
  return { markup, colours: `${rule(twins.keys())}@media (prefers-color-scheme:dark){${rule(twins.values())}}` };
}
