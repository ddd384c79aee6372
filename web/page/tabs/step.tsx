import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { formatMeasured, type Inspection } from "../../lab/document/analyses.ts";
import { named } from "../../lab/document/catalog.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { formatCount } from "../../lab/document/wording.ts";
import { clamp, type Frame, isInSight, subscript, toPixels } from "../../lab/figures/landscape.ts";
import { useLab } from "../state/lab.ts";
import { planeChoiceOf, useAnalysis } from "../state/use-runs.ts";
import { CatalogMath } from "../ui/math.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { TableHead } from "../ui/table-head.tsx";
import { Tex } from "../ui/tex.tsx";
import { theme } from "../ui/theme.ts";
import { FocusOptions, useFocus } from "./focus.tsx";

const VECTORS = { x: "x", p: "p", gradient: "∇f", velocity: "∇k" } as const;
/** In pixels. They differ so that parallel arrows can be told apart. */
const ARROW_LENGTHS = { gradient: 72, p: 52, velocity: 32 } as const;

/** The height of the strips at the top and the foot that hold the axes' names. */
const AXIS_NAMES = 34;

/** Typesetting more would hold up the page. */
const MOST_LINES = 100;

/** The paused step that the tab shows, for the landscape's arrows. */
const inspected = signal<Inspection | undefined>(undefined);

export function Arrows({ frame }: { frame: Frame }): JSX.Element | null {
  const plane = inspected.value?.plane;
  if (!plane?.x?.every(Number.isFinite)) return null;
  const [x, y] = toPixels(frame, ...(plane.x as [number, number]));
  if (!isInSight(frame, [x, y])) return null;
  const { text, surface } = theme.value;
  const arrows = (["gradient", "p", "velocity"] as const).map((name) => {
    const [a = 0, b = 0] = plane[name]?.map((part) => (Number.isFinite(part) ? part : 0)) ?? [];
    if (!a && !b) return null;
    const [angle, length] = [Math.atan2(-b, a), ARROW_LENGTHS[name]];
    const [across, down] = [Math.cos(angle), Math.sin(angle)];
    return (
      <g key={name} class="arrow">
        <path
          transform={`translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`}
          d={`M0 0H${length}m-8-4 8 4-8 4`}
          stroke={text}
          stroke-width={1.8}
          fill="none"
        />
        <text
          x={clamp(x + across * length - down * 15, 12, frame.width - 12)}
          y={clamp(y + down * length + across * 15 + 4, AXIS_NAMES + 12, frame.height - AXIS_NAMES)}
          text-anchor="middle"
          fill={text}
          stroke={surface}
          stroke-width={3}
          paint-order="stroke"
          font-weight={600}
        >
          {VECTORS[name]}
        </text>
      </g>
    );
  });
  return <g>{arrows}</g>;
}

function VectorTable({ coordinates, values }: Inspection): JSX.Element {
  const names = (Object.keys(VECTORS) as (keyof typeof VECTORS)[]).filter((name) => values[name]);
  return (
    <table class="figures" aria-label="The state at this step">
      <thead>
        <tr>
          <th scope="col">i</th>
          {names.map((name) => (
            <th key={name} scope="col">
              {VECTORS[name]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {coordinates.map((coordinate, row) => (
          <tr key={coordinate}>
            <th scope="row">{coordinate + 1}</th>
            {names.map((name) => (
              <td key={name}>{formatMeasured(values[name]?.[row], 5)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Draws({ draws }: Inspection): JSX.Element {
  return (
    <>
      <table class="figures" aria-label="The noise in the next step">
        <TableHead heads={["Gradient", "Exact", "Noise drawn", "Used in the rule"]} />
        <tbody>
          {draws.map(({ of, exact, noise, used }) => (
            <tr key={of}>
              <th scope="row">{VECTORS[of]}</th>
              {[exact, noise, used].map((value, column) => (
                <td key={column}>{formatMeasured(value, 6)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        The rule uses the exact gradient plus the noise. Each gradient is taken where the rule asks for it, which can be
        after x or p has moved.
      </p>
    </>
  );
}

export function StepTab(): JSX.Element {
  const lab = useLab();
  const { timeline } = lab;
  const focus = useFocus();
  const playing = timeline.playing.value;
  const input =
    focus && !playing
      ? { method: focus.index, coordinate: focus.coordinate, step: timeline.step.value ?? 0, ...planeChoiceOf(lab) }
      : undefined;
  const { value: found } = useAnalysis("inspection", input);
  useEffect(() => {
    inspected.value = found;
    return () => void Object.assign(inspected, { value: undefined });
  }, [found]);
  if (!focus) return <p class="hint">Show a method to see its steps.</p>;
  const { replicates, seed } = lab.experiment.value;
  return (
    <>
      <FocusOptions focus={focus} withCoordinate />
      {playing && <p class="hint">Pause to see a step in numbers.</p>}
      {found && (
        <div class="stack">
          <div class="stack">
            <h3>
              At step {formatCount(found.step)}, f{" "}
              {Number.isFinite(found.f) ? `= ${showNumber(found.f, 5)}` : "is not finite"}
            </h3>
            <VectorTable {...found} />
            <p class="hint">
              {replicates > 1 &&
                `This is the first of the ${formatCount(replicates)} replicates (replicate 0 of seed ${seed}). `}
              {replicates === 1 &&
                found.draws.length > 0 &&
                `This is the only replicate (replicate 0 of seed ${seed}). `}
              {found.draws.length > 0 && "This table has the gradients without noise. "}
              Arrows in the landscape show the direction of {found.values.p ? "p, ∇f and ∇k" : "∇f"}.
            </p>
          </div>
          <div class="stack rule">
            <h3>
              {found.ended ? "The run has ended" : `The next step, in coordinate x${subscript(focus.coordinate + 1)}`}
            </h3>
            <Scroller label="The update rule" class="stack wrapped-math">
              {!found.ended && <CatalogMath tex={named(lab.catalog.method, focus.method.kind).tex} />}
              {found.rule.slice(0, MOST_LINES).map((line, at) => (
                <Tex key={at} tex={line} />
              ))}
              {found.rule.length > MOST_LINES && <p class="hint">The remaining lines are not shown.</p>}
            </Scroller>
            {found.rule.length > 1 && (
              <p class="hint">The lines run in order, so each one uses the new values from the lines above it.</p>
            )}
            {found.draws.length > 0 && <Draws {...found} />}
          </div>
        </div>
      )}
    </>
  );
}
