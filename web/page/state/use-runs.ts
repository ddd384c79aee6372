// Views that need more than the main results run the experiment again, recording what they need.
import { useMemo } from "preact/hooks";
import { computedPart, type Experiment } from "../../lab/document/document.ts";
import { summarize } from "../../lab/runs/summarize.ts";
import type { MethodResult, Recording } from "../../lab/workers/core.ts";
import type { PlaneChoice, Tasks } from "../../lab/workers/executor.ts";
import { type Lab, useLab } from "./lab.ts";
import { type Answer, useJob } from "./use-job.ts";

/** The experiment whose results are complete. Extra work waits for it, and so for any yes that it needed. */
export function settledExperiment(lab: Lab): Experiment | undefined {
  const results = lab.results.value;
  return results?.complete ? results.experiment : undefined;
}

/** `change` makes the experiment to run from the present one. With no recording, nothing runs. */
export function useRecording(
  recording: Partial<Recording> | undefined,
  change = (experiment: Experiment): Experiment => experiment,
): Answer<MethodResult[]> {
  const lab = useLab();
  const settled = settledExperiment(lab);
  const experiment = settled && recording && change(settled);
  const key = experiment && JSON.stringify(recording) + computedPart(experiment);
  return useJob(key, (signal) => summarize(lab.pool, experiment as Experiment, { ...recording, signal }));
}

type Analysis = "directions" | "inspection" | "minimum" | "suggestion" | "growth" | "theory";

/** One of the core's analyses of `subject`, by default the settled experiment, in a worker. With no input, nothing runs. */
export function useAnalysis<Name extends Analysis>(
  name: Name,
  input: Tasks[Name]["input"] | undefined,
  subject?: Experiment,
): Answer<Tasks[Name]["output"]> {
  const lab = useLab();
  const experiment = subject ?? settledExperiment(lab);
  const text = experiment && input && computedPart(experiment);
  return useJob(text && JSON.stringify(input) + text, (signal) => {
    const options = { text: text as string, seconds: Number.POSITIVE_INFINITY, signal };
    return lab.pool.run(name, input as Tasks[Name]["input"], options);
  });
}

export function firstReplicate(experiment: Experiment): Experiment {
  return { ...experiment, replicates: 1 };
}

export function planeChoiceOf(lab: Lab): PlaneChoice {
  const [across, up] = lab.view.value.plane ?? [-1, -1];
  return { across, up };
}

/** How many steps before a paused one are recorded one by one. */
const EXACT_STEPS = 200;

/**
 * Replicate 0's (step, a, b) triples for each method. `coarse` serves if given, else they are recorded. While
 * the timeline is paused, the last steps up to it are exact.
 */
export function usePaths(
  recording: Partial<Recording>,
  coarse?: MethodResult[],
  change = firstReplicate,
): ArrayLike<number>[] {
  const { timeline } = useLab();
  const step = timeline.playing.value ? undefined : timeline.step.value;
  const from = Math.max(0, (step ?? 0) - EXACT_STEPS);
  const whole = useRecording(coarse ? undefined : { ...recording, curves: false }, change).value ?? coarse;
  const recent = useRecording(
    step === undefined ? undefined : { ...recording, curves: false, from, to: step, points: EXACT_STEPS * 25 },
    change,
  );
  const exact = recent.isCurrent ? recent.value : undefined;
  return useMemo(
    () =>
      (whole ?? []).map(({ path }, method) => {
        const tail = exact?.[method]?.path;
        if (!tail?.length) return path;
        let kept = 0;
        while (kept < path.length && (path[kept] as number) < (tail[0] as number)) kept += 3;
        return [...path.subarray(0, kept), ...tail];
      }),
    [whole, exact],
  );
}
