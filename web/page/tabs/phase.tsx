import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { computedPart, type Experiment } from "../../lab/document/document.ts";
import { subscript, withMargin } from "../../lab/figures/landscape.ts";
import { phaseExtent } from "../../lab/figures/phase.ts";
import { PlaneContent, type PlaneFigure } from "../../lab/figures/plane-svg.tsx";
import type { Extent } from "../../lab/workers/core.ts";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { Legend } from "../charts/curve-chart.tsx";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { usePaths, useRecording } from "../state/use-runs.ts";
import { theme } from "../ui/theme.ts";
import { useSize } from "../ui/use-size.ts";
import { alone, type Focus, FocusOptions, flowOf, hasMomentum, NeedsMomentum, useFocus } from "./focus.tsx";

/** The flow is reported this many times a step, so that it is drawn smooth. */
const FLOW_POINTS_PER_STEP = 8;
/** Later than this, a converging flow has shrunk to a point. */
const LONGEST_FLOW = 2000;
const FLOW_COLOUR = 6;

function Portrait({ focus }: { focus: Focus }): JSX.Element {
  const lab = useLab();
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const { method, coordinate, name, colour } = focus;
  const recording = { path: "phase", across: coordinate } as const;
  const [steps = []] = usePaths(recording, undefined, alone(method));
  const finely = (experiment: Experiment): Experiment => ({
    ...alone({ ...flowOf(method), stepSize: method.stepSize / FLOW_POINTS_PER_STEP })(experiment),
    steps: Math.min(experiment.steps, LONGEST_FLOW) * FLOW_POINTS_PER_STEP,
  });
  // Which flow a rule follows, if any, is not known.
  const hasFlow = method.text === undefined;
  const flowing = useRecording(hasFlow ? { ...recording, curves: false, points: 8000 } : undefined, finely);
  const flow = hasFlow ? flowing.value?.[0]?.path : undefined;
  const extent = phaseExtent(flow ?? steps);

  const text = computedPart(alone(method)(lab.results.value?.experiment ?? lab.experiment.value));
  const { value: terrain, isCurrent } = useJob(
    extent && JSON.stringify([extent, coordinate]) + text,
    async (signal) => {
      const covered = withMargin(extent as Extent);
      return {
        extent: covered,
        grid: await lab.pool.run("phase", { method: 0, coordinate, extent: covered }, { text, seconds: 1, signal }),
      };
    },
  );
  const i = subscript(coordinate + 1);
  const trails = [
    { name, colour, path: steps },
    {
      name: "The flow",
      colour: FLOW_COLOUR,
      dash: [4, 3],
      path: flow?.map((value, at) => (at % 3 === 0 ? value / FLOW_POINTS_PER_STEP : value)) ?? [],
    },
  ].slice(0, hasFlow ? 2 : 1);
  const figure: PlaneFigure | undefined = extent && {
    frame: { extent, ...size },
    terrain,
    trails,
    minima: [],
    axisNames: [`x${i}`, `p${i}`],
    step: lab.timeline.step.value,
  };
  const slice =
    lab.experiment.value.dimension > 1 ? ", with the other coordinates at rest at the minimum (or the origin)" : "";
  return (
    <>
      <FocusOptions focus={focus} withCoordinate>
        <p class="hint">
          Level sets of H{slice}. {hasFlow && "Damping carries the flow inwards across them."}
        </p>
        {figure && (
          <ChartButtons
            subject={{ name: "phase", plane: figure, isPartial: !isCurrent || (hasFlow && !flowing.isCurrent) }}
          />
        )}
      </FocusOptions>
      <div class="tab-chart">
        <div class="plane" ref={element}>
          {figure && size.width > 0 && (
            <svg
              width={size.width}
              height={size.height}
              role="img"
              aria-label={`Position against momentum for ${name}${hasFlow ? ", beside the flow" : ""}`}
            >
              <PlaneContent figure={figure} palette={theme.value} />
            </svg>
          )}
        </div>
        <Legend curves={trails} />
      </div>
    </>
  );
}

export function PhaseTab(): JSX.Element {
  const focus = useFocus(hasMomentum);
  return focus ? <Portrait focus={focus} /> : <NeedsMomentum />;
}
