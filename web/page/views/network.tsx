// Each method's network side by side, at the timeline's step.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { computedPart, type Experiment } from "../../lab/document/document.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { formatCount } from "../../lab/document/wording.ts";
import type { ShownMethod } from "../../lab/figures/convergence.ts";
import { accuracyOf, labelColour, type PictureKind, type Scenery, sceneryOf } from "../../lab/figures/network.ts";
import { frameAt, framesOf } from "../../lab/runs/film.ts";
import { positionAt } from "../../lab/runs/regression.ts";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { useTrainedNetwork } from "../state/use-network.ts";
import { Label } from "../ui/labels.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { type Size, useSize } from "../ui/use-size.ts";
import { PANELS } from "./network-panels.tsx";
import "./network.css";

const CAPTION_HEIGHT = 22;
const LONGEST_WAIT_SECONDS = 0.5;
const MOST_LABELS_NAMED = 8;

function titleOf({ kind, labels }: Scenery): string {
  const titles: Record<PictureKind, string> = {
    boundary: labels ? "Decision boundary" : "Fitted surface",
    curve: "Fitted curve",
    confusion: "Confusion table",
    predicted: "Predicted against actual",
  };
  return titles[kind];
}

/** The number of columns that gives the panels the most room. */
function columnsFor(count: number, { width, height }: Size): number {
  const sideWith = (columns: number): number =>
    Math.min(width / columns, height / Math.ceil(count / columns) - CAPTION_HEIGHT);
  const choices = Array.from({ length: count }, (_, at) => at + 1);
  return choices.reduce((best, columns) => (sideWith(columns) > sideWith(best) ? columns : best), 1);
}

function Panel({
  experiment,
  method,
  scenery,
}: {
  experiment: Experiment;
  method: ShownMethod;
  scenery: Scenery;
}): JSX.Element {
  const { pool, results, timeline } = useLab();
  const { index, name, colour } = method;
  // A short job keeps the last picture until it is done, which neither flickers nor slows it down.
  const shown = useRef<Float64Array>(undefined);
  if (
    results.value?.complete ||
    !shown.current ||
    pool.core.estimateSeconds(computedPart(experiment)) > LONGEST_WAIT_SECONDS
  )
    shown.current = results.value?.methods[index]?.film;
  const film = shown.current;
  const frames = useMemo(() => framesOf(film), [film]);
  const [step, isPlaying] = [timeline.step.value, timeline.playing.value];
  const kept = frameAt(frames, step);
  // A paused step that the film passes over is run to again.
  const isSkipped =
    results.value?.complete && !isPlaying && step !== undefined && kept?.step !== step && kept !== frames.at(-1);
  const exact = useJob(isSkipped ? `${step} ${index} ${computedPart(experiment)}` : undefined, (signal) =>
    positionAt(pool, experiment, index, step as number, signal),
  );
  const weights = (exact.isCurrent && exact.value?.x) || kept?.values;
  const x = weights?.length === scenery.weights ? weights : undefined;
  const predictions = useMemo(() => x && scenery.picture.predictions(x), [x, scenery]);
  const isLost = predictions?.some((value) => !Number.isFinite(value));
  const accuracy = predictions && scenery.labels && `${Math.round(100 * accuracyOf(scenery, predictions))}%`;
  const Drawing = PANELS[scenery.kind];
  return (
    <figure aria-busy={!exact.isCurrent}>
      <figcaption>
        <Swatch colour={colour} />
        <span>
          <Label text={name} />
        </span>
        <b title={scenery.labels && "The share of rows that get the right label"}>{isLost ? "diverged" : accuracy}</b>
      </figcaption>
      <Drawing {...{ scenery, x, predictions, isPlaying, colour }} description={`${titleOf(scenery)} of ${name}`} />
    </figure>
  );
}

const span = (name: string | undefined, [low, high]: [number, number]): string =>
  `${name}, ${showNumber(low, 2)} to ${showNumber(high, 2)}`;

function axesOf({ kind, rows, features, target, labels }: Scenery): string {
  const axes: Record<PictureKind, [string, string]> = {
    boundary: [span(features[0], rows.firstRange), span(features[1], rows.secondRange)],
    curve: [
      span(features[0], rows.firstRange),
      labels ? `probability of ${labels[1]}` : span(target, rows.targetRange),
    ],
    confusion: ["predicted", `actual ${target}`],
    predicted: [span(`actual ${target}`, rows.targetRange), "predicted"],
  };
  return `Across: ${axes[kind][0]}. ${kind === "confusion" ? "Down" : "Up"}: ${axes[kind][1]}.`;
}

function Key({ scenery }: { scenery: Scenery }): JSX.Element {
  const { kind, labels, target, firstJudged } = scenery;
  const names = kind === "boundary" ? (labels ?? [`low ${target}`, "high"]) : [];
  return (
    <p class="hint key">
      {names.length <= MOST_LABELS_NAMED &&
        names.map((name, label) => (
          <span key={name}>
            <i style={{ background: labelColour(label) }} /> {name}
          </span>
        ))}
      {firstJudged > 0 && kind !== "confusion" && (
        <span>
          <i class="ring" /> held out
        </span>
      )}
      <span class="axes">{axesOf(scenery)}</span>
    </p>
  );
}

function judgedRows({ rows, firstJudged, isSample }: Scenery): string {
  const count = formatCount(rows.targets.length - firstJudged);
  return `${isSample ? `${count} of the` : count} ${firstJudged > 0 ? "held-out" : "training"} rows`;
}

export function NetworkView(): JSX.Element {
  const { pool } = useLab();
  const { experiment, methods } = useTrainedNetwork();
  const objective = JSON.stringify(experiment?.objective);
  const scenery = useMemo(() => experiment && sceneryOf(pool.core, experiment), [objective]);
  useEffect(() => () => scenery?.picture.delete(), [scenery]);
  const element = useRef<HTMLDivElement>(null);
  const columns = columnsFor(methods.length, useSize(element));
  const hints = [
    scenery?.labels && `accuracy on ${judgedRows(scenery)}`,
    experiment?.replicates !== 1 && "first replicate",
  ];
  return (
    <>
      <header>
        <h2>{scenery ? titleOf(scenery) : "Predictions"}</h2>
        <span class="hint">{scenery && hints.filter(Boolean).join(", ")}</span>
      </header>
      <div class="panels" ref={element} style={{ "--columns": columns }}>
        {experiment &&
          scenery &&
          methods.map((method) => <Panel key={method.index} {...{ experiment, method, scenery }} />)}
      </div>
      {scenery && <Key scenery={scenery} />}
    </>
  );
}
