import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { computedPart, type DataReference } from "../../lab/document/document.ts";
import { fitDrawing } from "../../lab/figures/fit-svg.tsx";
import { withBaselines } from "../../lab/runs/baselines.ts";
import { coefficientsAt, designOf, fitAt, positionAt } from "../../lab/runs/regression.ts";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { theme } from "../ui/theme.ts";
import { useSize } from "../ui/use-size.ts";
import { FitCoefficients } from "./fit-coefficients.tsx";
import { FocusOptions, useFocus } from "./focus.tsx";

export function FitTab(): JSX.Element {
  const { pool, results, timeline } = useLab();
  const focus = useFocus(undefined, (index) => results.value?.methods[index]?.finalGap.median ?? Number.NaN);
  const element = useRef<HTMLDivElement>(null);
  const { scale } = theme.value;
  const width = Math.min(useSize(element).width / scale, 640);
  const settled =
    results.value?.complete && results.value.experiment.objective.kind === "regression"
      ? results.value.experiment
      : undefined;
  const text = settled && computedPart(settled);

  // While the timeline plays, one step is drawn before the next is asked for.
  const [asked, setAsked] = useState<number>();
  const wanted = timeline.step.value ?? timeline.end.value;
  const step = timeline.playing.value ? (asked ?? wanted) : wanted;
  const { value: fit, isCurrent } = useJob(text && focus && `${focus.index} ${step} ${text}`, async (signal) => {
    const reached = await positionAt(pool, settled as NonNullable<typeof settled>, focus?.index ?? 0, step, signal);
    const { labels } = designOf(pool.core, text as string);
    const table = pool.data.tableOf(settled?.objective.data as DataReference);
    return {
      step: reached.step,
      pairs: fitAt(pool.core, text as string, reached.x),
      coefficients: withBaselines(coefficientsAt(pool.core, text as string, reached.x), table?.columns ?? []),
      index: focus?.index,
      labels,
      target: settled?.objective.target as string,
    };
  });
  if (isCurrent && asked !== wanted) setAsked(wanted);

  // Until the next fit is ready, the last one keeps its own method's name.
  const drawn = focus?.choices.find(({ index }) => index === fit?.index);
  const figure = fit && drawn && { ...fit, method: drawn.name, colour: drawn.colour };
  return (
    <>
      {focus && (
        <FocusOptions focus={focus}>
          <p class="hint">
            {fit?.labels
              ? "A good fit puts the two classes on their own sides of the line."
              : "A good fit lies along the line."}{" "}
            Up to 2,000 rows are shown.
          </p>
          {figure && <ChartButtons subject={{ name: "fit", fit: figure }} />}
        </FocusOptions>
      )}
      <div class="side-by-side">
        <div ref={element}>
          {figure && width > 0 && (
            <svg
              width={width * scale}
              height={320 * scale}
              viewBox={`0 0 ${width} 320`}
              role="img"
              aria-label={`The fit at step ${figure.step}`}
            >
              {fitDrawing(figure, theme.value, width, 320).content}
            </svg>
          )}
        </div>
        {figure && <FitCoefficients fit={figure} coefficients={figure.coefficients} />}
      </div>
    </>
  );
}
