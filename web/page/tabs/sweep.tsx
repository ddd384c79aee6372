import { leastIndex } from "d3-array";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { type Experiment, sweptPart } from "../../lab/document/document.ts";
import { numbersOf } from "../../lab/document/numbers-of.ts";
import { showNumber, withPowers } from "../../lab/document/powers.ts";
import { retitled, withView } from "../../lab/document/view.ts";
import { methodNames, raisedTargetNote } from "../../lab/document/wording.ts";
import { sweepExamples } from "../../lab/examples/sweeps.ts";
import type { Subject } from "../../lab/export/subject.ts";
import { type CurveFigure, drawn } from "../../lab/figures/curves.ts";
import { positionOf, sweepMap } from "../../lab/figures/map.ts";
import {
  figureNameOf,
  hasGaps,
  type Quantity,
  SWEEP_FIGURES,
  type SweepData,
  sweepCurves,
  sweptAxis,
} from "../../lab/figures/sweep.ts";
import { sweepConvergence, sweptMethod } from "../../lab/figures/sweep-convergence.ts";
import { withSetStepSizes } from "../../lab/moves/moves.ts";
import { cellOf } from "../../lab/runs/record.ts";
import { hasFirstPass, runSweep, type SweepResult } from "../../lab/runs/sweep.ts";
import type { Pool } from "../../lab/workers/pool.ts";
import { ActivityBar } from "../charts/activity.tsx";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { CurveChart } from "../charts/curve-chart.tsx";
import { SelectField } from "../controls/fields.tsx";
import { SweepAxes, SweepStarters } from "../controls/sweep.tsx";
import { useLab } from "../state/lab.ts";
import { Runner } from "../state/runner.ts";
import { useJob } from "../state/use-job.ts";
import { onArrow } from "../ui/arrows.tsx";
import { theme } from "../ui/theme.ts";
import { useFocus } from "./focus.tsx";
import { SweepMap } from "./sweep-map.tsx";

/** The experiment with a cell's values in place, and its sweep kept. */
function atCell({ core }: Pool, experiment: Experiment, cell: number): Experiment {
  return { ...cellOf(core, experiment, cell), sweep: experiment.sweep };
}

const NO_AXIS = { title: "", logarithmic: false, ticks: [] };
const NO_CURVES: CurveFigure = { x: NO_AXIS, y: NO_AXIS, curves: [] };

/** It outlives the tab, so that a finished sweep is still there on return. */
let runner: Runner<SweepResult> | undefined;

function sweepRunner(pool: Pool): Runner<SweepResult> {
  runner ??= new Runner(pool, {
    // The swept numbers' own values do not matter, so opening a cell does not start the sweep again.
    textOf: (experiment) => sweptPart(atCell(pool, experiment, 0)),
    mostTasks: () => Number.POSITIVE_INFINITY,
    isBare: (soFar) => !hasFirstPass(soFar),
    run: (experiment, signal, onProgress) =>
      runSweep(pool, experiment, { signal, onProgress: (share, soFar) => onProgress(share, () => soFar) }),
  });
  return runner;
}

function SweepChart({ data, isCurrent }: { data: SweepData; isCurrent: boolean }): JSX.Element {
  const lab = useLab();
  const { experiment } = data;
  const isPartial = !isCurrent || !sweepRunner(lab.pool).results.value?.complete;
  const focus = useFocus();
  const method = Math.min(focus?.index ?? 0, experiment.methods.length - 1);
  const hasMinimum = hasGaps(data);
  const name = figureNameOf(experiment, lab.view.value.figure, hasMinimum);
  const isMap = experiment.sweep?.length === 2;
  const palette = theme.value;
  const map = useMemo(() => (isMap ? sweepMap(data, name, method, palette) : undefined), [data, name, method, palette]);
  const isEach = name === "curves";
  const curves = useMemo(() => (isMap || isEach ? undefined : sweepCurves(data, name as Quantity)), [data, name]);
  const { measure, cost, logSteps, best, references } = lab.view.value;
  const axes = { measure, cost, logSteps, best, references };
  const own = sweptMethod(experiment);
  const traced = own ?? method;
  const each = useJob(
    isEach && !isPartial ? JSON.stringify([axes, traced]) + sweptPart(atCell(lab.pool, experiment, 0)) : undefined,
    (signal) => sweepConvergence(lab.pool, { ...data, experiment: withView(experiment, axes) }, traced, { signal }),
  );
  const subject: Subject = isEach
    ? {
        name: "sweep",
        curves: each.value ?? NO_CURVES,
        method: methodNames(lab.catalog, experiment, showNumber)[traced],
        isPartial: isPartial || !each.isCurrent,
      }
    : { name: "sweep", curves, sweep: { data, figure: name, method }, isPartial };

  const open = (cell: number): void => {
    if (!isCurrent) return;
    const before = lab.experiment.value;
    lab.editOrSay({ experiment: withSetStepSizes(before, atCell(lab.pool, before, cell)), keepsStepSizes: true });
  };
  const openNearest = (position: number): void => {
    const axis = sweptAxis(data, 0);
    open(leastIndex(axis.values, (value) => Math.abs(drawn(axis, value) - position)) ?? 0);
  };
  const numbers = numbersOf(lab.catalog, lab.experiment.value);
  const present = (experiment.sweep ?? []).map(({ path }, axis) => {
    const own =
      numbers.find((number) => number.path === path.replace("*", String(method))) ??
      numbers.find((number) => number.path === path);
    return positionOf(sweptAxis(data, axis as 0 | 1), own?.value ?? Number.NaN);
  });
  const openNext = (direction: number): void => {
    const { values } = sweptAxis(data, 0);
    const towards = (values.at(-1) as number) < (values[0] as number) ? -direction : direction;
    const cell = Math.floor(present[0] || 0) + towards;
    if (towards !== 0 && cell >= 0 && cell < values.length) open(cell);
  };

  // An example's figure is its point, and on a phone the range controls would fill the screen first.
  const figureBox = useRef<HTMLDivElement>(null);
  const { example } = lab.view.value;
  const isExample = sweepExamples.some(({ id }) => id === example);
  useEffect(() => void (isExample && figureBox.current?.scrollIntoView({ block: "nearest" })), [example, isMap]);
  const figures = Object.entries(SWEEP_FIGURES).filter(([key]) => figureNameOf(experiment, key, hasMinimum) === key);
  return (
    <>
      <div class="options">
        <SelectField
          label="Show"
          value={name}
          choices={figures.map(([key, title]) => ({
            name: key,
            title: key === "gap" && !hasMinimum ? "Final f" : title,
          }))}
          onChange={(figure) =>
            lab.look({ figure, ...(lab.view.value.titles && retitled(lab.view.value, "sweep", { y: undefined })) })
          }
        />
        {(isEach ? own === undefined : isMap && name !== "winner") && focus && focus.choices.length > 1 && (
          <SelectField
            label="of"
            value={String(method)}
            choices={focus.choices.map(({ index, name: title }) => ({ name: String(index), title }))}
            onChange={(index) => lab.look({ focus: Number(index) })}
          />
        )}
        <p class="hint">
          {name === "winner" &&
            (hasMinimum
              ? "The method with the fewest steps to the target wins. Where none reaches it, the lowest final gap wins. "
              : "The method with the lowest final f wins. ")}
          {name === "stepsToTarget" && withPowers(`${raisedTargetNote(experiment, data.reference) ?? ""} `)}
          {curves && "Click the chart to open the run at that value."}
          {isEach && "The axes and the reference curves are those of the convergence chart."}
        </p>
        <ChartButtons subject={subject} />
      </div>
      <div class="sweep-figure" ref={figureBox}>
        {map && <SweepMap map={map} present={present} onOpen={open} />}
        {curves && (
          <div class="tab-chart">
            <CurveChart
              figure={curves}
              description={`Each method's ${curves.y.title} against ${curves.x.title}. The left and right arrow keys open the run at another value.`}
              onPick={openNearest}
              onKey={(event) => onArrow(event, ([right]) => openNext(right))}
            />
          </div>
        )}
        {isEach && (
          <div class="tab-chart tall" aria-busy={subject.isPartial}>
            <CurveChart
              figure={each.value ?? NO_CURVES}
              description={`The convergence of ${subject.method} at each value of the sweep`}
            />
          </div>
        )}
        <ActivityBar runner={sweepRunner(lab.pool)} />
      </div>
      {isExample && <p class="notes">{lab.experiment.value.notes}</p>}
    </>
  );
}

export function SweepTab(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const sweeps = sweepRunner(lab.pool);
  const text = sweptPart(experiment);
  useEffect(() => (experiment.sweep ? sweeps.show(experiment) : sweeps.suspend({ state: "idle" })), [text]);
  useEffect(() => () => void (sweeps.activity.value.state !== "idle" && sweeps.suspend({ state: "idle" })), []);

  const results = experiment.sweep && sweeps.results.value;
  const isCurrent = useMemo(
    () => results !== undefined && sweeps.isOf(results, experiment),
    [results?.experiment, text],
  );
  const shown = isCurrent ? experiment : results?.experiment;
  const names = JSON.stringify([lab.view.value.methods, experiment.methods.map(({ label }) => label)]);
  const data = useMemo(
    (): SweepData | undefined =>
      results &&
      shown && {
        ...results,
        catalog: lab.catalog,
        experiment: shown,
        reference: lab.reference.value,
      },
    [results, names, lab.reference.value],
  );
  return (
    <div class="stack sweep" aria-busy={sweeps.activity.value.state !== "idle"}>
      <SweepAxes />
      {!experiment.sweep && (
        <p class="hint">
          A sweep runs the experiment over a range of one number, or a grid of two. Examples has several.
        </p>
      )}
      {!experiment.sweep && <SweepStarters />}
      {data ? <SweepChart data={data} isCurrent={isCurrent} /> : <ActivityBar runner={sweeps} />}
    </div>
  );
}
