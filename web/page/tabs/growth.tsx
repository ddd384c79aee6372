import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Profile } from "../../lab/document/analyses.ts";
import { exponentText } from "../../lab/document/typed-numbers.ts";
import type { Subject } from "../../lab/export/subject.ts";
import type { CurveFigure } from "../../lab/figures/curves.ts";
import { growthFigures } from "../../lab/figures/growth.ts";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { CurveChart } from "../charts/curve-chart.tsx";
import { exponentsAt } from "../controls/suggestion.tsx";
import { useAnalysis } from "../state/use-runs.ts";
import { TableHead } from "../ui/table-head.tsx";
import { FocusOptions, hasMomentum, NeedsMomentum, useFocus } from "./focus.tsx";

function verdictAt(f: Profile, k: Profile, end: "near" | "far"): string {
  const sums = [f.least, f.greatest].flatMap((b) => [k.least, k.greatest].map((a) => 1 / a[end] + 1 / b[end]));
  if (sums.some(Number.isNaN)) return "–";
  const texts = [...new Set([Math.min(...sums), Math.max(...sums)].map(exponentText))];
  return `${texts.join(" to ")}: ${sums.every((sum) => Math.abs(sum - 1) < 0.005) ? "a match" : "a mismatch"}`;
}

function Half({ heading, ...subject }: Subject & { heading: string; curves: CurveFigure }): JSX.Element {
  return (
    <div class="tab-chart">
      <div class="options">
        <p class="hint">{heading}</p>
        <ChartButtons subject={subject} />
      </div>
      <CurveChart figure={subject.curves} description={heading} />
    </div>
  );
}

export function GrowthTab(): JSX.Element {
  const focus = useFocus(hasMomentum);
  const { value: growth, isCurrent } = useAnalysis("growth", focus && { method: focus.index });
  const figures = useMemo(() => growthFigures(growth, focus?.colour ?? 0), [growth, focus?.colour]);
  if (!focus) return <NeedsMomentum />;
  const { f, k, minimum } = growth ?? {};
  return (
    <>
      <FocusOptions focus={focus}>
        <p class="hint">
          On log axes a power is a straight line, and its slope is the exponent. Bands span the directions tried.
          {minimum?.status === "estimated" && " x* is an estimate."}
          {growth && !f && <b> No minimum was found, so f's growth cannot be measured.</b>}
        </p>
      </FocusOptions>
      <div class="side-by-side">
        <Half
          name="growth-of-f"
          heading="How f grows away from its minimum"
          curves={figures.f}
          isPartial={!isCurrent}
        />
        <Half
          name="growth-of-k"
          heading="k fits f where it runs parallel to f's conjugate"
          curves={figures.k}
          method={focus.name}
          isPartial={!isCurrent}
        />
      </div>
      {f && k && (
        <table class="figures" aria-label="Exponents">
          <TableHead heads={["Exponents", "b, of f", "a, of k", "1/a + 1/b"]} />
          <tbody>
            {(["near", "far"] as const).map((end) => (
              <tr key={end}>
                <th scope="row">{end}</th>
                <td>{exponentsAt(f, end)}</td>
                <td>{exponentsAt(k, end)}</td>
                <td>{verdictAt(f, k, end)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
