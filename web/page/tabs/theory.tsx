import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Finding, Theory } from "../../lab/document/analyses.ts";
import type { Experiment, Kinded } from "../../lab/document/document.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { boundFigure } from "../../lab/figures/energy.ts";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { CurveChart } from "../charts/curve-chart.tsx";
import { useLab } from "../state/lab.ts";
import { useAnalysis, useRecording } from "../state/use-runs.ts";
import { Fold } from "../ui/fold.tsx";
import { Label } from "../ui/labels.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { Tex } from "../ui/tex.tsx";
import { ASSUMPTIONS, coverageOf, evidenceOf, FAILED_CONDITIONS, STATUS_WORDS, SYMBOLS } from "./assumptions.ts";
import { alone, type Focus, FocusOptions, flowOf, hasMomentum, NeedsMomentum, useFocus } from "./focus.tsx";
import "../style/theory.css";

/** The flow costs many gradients for each reported step. */
const MOST_FLOW_WORK = 4000;
const NEEDED_BY = {
  A: "every Hamiltonian method, and by momentum",
  B: "the implicit method, both explicit methods and momentum",
  C: "the first explicit method and momentum",
  D: "the second explicit method",
};

function Mark({ status }: Pick<Finding, "status">): JSX.Element {
  return <b class={`mark ${status}`}>{STATUS_WORDS[status]}</b>;
}

function Assumptions({ theory }: { theory: Theory }): JSX.Element {
  const { dimension } = useLab().experiment.value;
  const groups = Object.entries(NEEDED_BY).map(([group, neededBy]) => (
    <Fold
      key={group}
      summary={
        <>
          <b>Assumption {group}</b> <Mark status={theory.groups[group] ?? "unchecked"} />{" "}
          {theory.needs.includes(group) ? "needed here" : "not needed here"}
        </>
      }
    >
      <p class="hint">Needed by {neededBy}.</p>
      {Object.entries(ASSUMPTIONS)
        .filter(([name]) => name.startsWith(group))
        .map(([name, { words, tex }]) => (
          <div key={name} class="assumption">
            {name}. {words}. <Mark status={(theory.assumptions[name] as Finding).status} />
            <Scroller label="The assumption">
              <Tex tex={tex} />
            </Scroller>
            {evidenceOf(name, theory.assumptions[name] as Finding, dimension).map((line) => (
              <p key={line} class="hint">
                {line}
              </p>
            ))}
          </div>
        ))}
    </Fold>
  ));
  return <div>{groups}</div>;
}

function Symbols(): JSX.Element {
  return (
    <dl class="symbols" aria-label="Symbols">
      {SYMBOLS.map(([tex, meaning]) => (
        <div key={tex}>
          <dt>
            <Tex inline tex={tex} />
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

function Bound({ focus, theory, isCurrent }: { focus: Focus; theory: Theory; isCurrent: boolean }): JSX.Element {
  const lab = useLab();
  const { conditions, status, rate, beta } = theory.theorem;
  const flow = (experiment: Experiment): Experiment => ({
    ...alone(flowOf(focus.method))(experiment),
    steps: Math.min(experiment.steps, Math.max(200, Math.floor(MOST_FLOW_WORK / Math.sqrt(experiment.dimension)))),
  });
  const answers = [
    useRecording({ measure: "gap" }, flow),
    useRecording({ measure: "energy" }, flow),
    useRecording(beta && theory.minimum.status === "stated" ? { measure: "energy", beta } : undefined, flow),
  ];
  const [gap, energy, lyapunov] = answers.map(({ value }) => value);
  const isPartial = !isCurrent || answers.some((answer) => !answer.isCurrent);
  const reference = lab.reference.value;
  const figure = useMemo(
    () =>
      boundFigure(
        lab.pool.core,
        reference,
        theory.theorem,
        focus.method.stepSize,
        { gap, energy, lyapunov },
        focus.colour,
      ),
    [gap, energy, lyapunov, theory, focus.colour],
  );

  const failing = Object.entries(conditions).flatMap(([name, finding]) =>
    finding.status === "violated" ? [FAILED_CONDITIONS[name]] : [],
  );
  const infimum =
    Number.isFinite(theory.ratioInfimum) && theory.ratioInfimum > 1
      ? ` (its cap; k is at least ${showNumber(theory.ratioInfimum, 4)} times the conjugate)`
      : "";
  return (
    <div class="stack">
      <div class="options">
        <h3>
          The conditions of Kapoor and Harshvardhan's Theorem I.1: <Mark status={status} />
        </h3>

        <ChartButtons subject={{ name: "bound", curves: figure, method: focus.name, isPartial }} />
      </div>
      <div class="options">
        <Tex tex={String.raw`f(x_t) - f^* \le 2 H_0\, e^{-\alpha^* \gamma (1 - \gamma) t / 4},`} />
        <Tex tex={String.raw`V = H + \tfrac{\gamma \alpha^*}{2} \langle x - x^*, p \rangle`} />
      </div>
      <p class="hint">
        {!Number.isFinite(theory.alpha)
          ? "α* could not be computed."
          : `Sampling f's conjugate puts α* at ${showNumber(theory.alpha, 2)}${infimum}.`}{" "}
        The bound is about the flow, not the steps.{" "}
        {failing.length > 0 && <b>It is not drawn, because {failing.join(", and ")}.</b>}
        {failing.length === 0 && !Number.isFinite(rate) && (
          <b>It is not drawn, because its constants could not be found.</b>
        )}
        {theory.minimum.status !== "stated" && " V needs a stated minimizer."}
      </p>
      {Number.isNaN(reference.minimum) ? (
        <p class="hint">
          {lab.rules
            ? "This task states no minimum, so the flow's gap is not drawn."
            : "State the minimum to see the flow's gap here."}
        </p>
      ) : (
        <div class="tab-chart">
          <CurveChart
            figure={figure}
            step={lab.timeline.step.value}
            description="The flow's gap, H and V against time, with the theorem's bound"
          />
        </div>
      )}
    </div>
  );
}

export function TheoryTab(): JSX.Element {
  const { noise, methods } = useLab().experiment.value;
  const focus = useFocus(
    (core, experiment, index) => experiment.methods[index]?.kind === "rule" || hasMomentum(core, experiment, index),
    (index) => Number(methods[index]?.kind === "rule"),
  );
  const isRule = focus?.method.kind === "rule";
  const { value: theory, isCurrent } = useAnalysis("theory", focus && !isRule ? { method: focus.index } : undefined);
  if (!focus) return <NeedsMomentum />;
  if (isRule) {
    return (
      <>
        <p class="coverage" role="status">
          <Label text={`The theory does not cover “${focus.name}”, because it is a rule.`} />
        </p>
        <FocusOptions focus={focus}>
          <p class="hint">
            The theorems are about the built-in Hamiltonian methods and momentum. The lab proves nothing about a text,
            even one that matches a built-in method.
          </p>
        </FocusOptions>
      </>
    );
  }
  const schedule = (focus.method.schedule as Kinded | undefined)?.kind ?? "constant";
  const own = focus.method.noise ?? noise;
  const isPlain = schedule === "constant" && (own.kind === "none" || own.variance === 0);
  return (
    <>
      <p class="coverage" role="status">
        <Label
          text={theory && isCurrent ? coverageOf(theory, focus.name, isPlain) : "The assumptions are being checked…"}
        />
      </p>
      <FocusOptions focus={focus}>
        <p class="hint">
          These are the assumptions of Kapoor and Harshvardhan, after Maddison and others, checked for this f, k and γ.
          They are sufficient, not necessary: runs that violate them often converge. Only “holds” is proved; the rest is
          sampled
          {theory?.sampling === "reduced" && ", and less finely in so many dimensions"}
          {theory?.minimum.status === "estimated" && ", about an estimated minimum"}.
        </p>
      </FocusOptions>
      {theory && (
        <div class="side-by-side">
          <div class="stack">
            <Assumptions theory={theory} />
            <Symbols />
          </div>
          <Bound isCurrent={isCurrent} focus={focus} theory={theory} />
        </div>
      )}
    </>
  );
}
