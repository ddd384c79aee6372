// Typing f and k. This loads on demand, with the typesetter.

import type { JSX } from "preact";
import { useEffect, useId, useMemo, useState } from "preact/hooks";
import { formatMeasured } from "../../lab/document/analyses.ts";
import { named } from "../../lab/document/catalog.ts";
import type { Kinded } from "../../lab/document/document.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { exactText, parseList, parseNumber, stopsOf, TypingError } from "../../lab/document/typed-numbers.ts";
import { readFormula, withFormulaFields, withFoundMinimum, withLowestSeen } from "../../lab/moves/formula-moves.ts";
import { useLab } from "../state/lab.ts";
import { useAnalysis } from "../state/use-runs.ts";
import { useTyping } from "../state/use-typing.ts";
import { Fold } from "../ui/fold.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { Tex } from "../ui/tex.tsx";
import { BoxField, type Change, NumberField } from "./fields.tsx";

/** How much of the text is shown on each side of an error. */
const CONTEXT = 18;

function ErrorAt({ text, error, position }: { text: string; error: string; position?: number }): JSX.Element {
  const at = position ?? 0;
  const [offender = " "] = text.slice(at);
  return (
    <p class="problem" role="alert">
      {position !== undefined && (
        <code>
          {at > CONTEXT && "…"}
          {text.slice(Math.max(0, at - CONTEXT), at)}
          <mark>{offender}</mark>
          {text.slice(at + offender.length, at + CONTEXT)}
        </code>
      )}
      {error}
    </p>
  );
}

function ParameterSlider({
  name,
  value,
  onChange,
}: {
  name: string;
  value: number;
  onChange: Change<number>;
}): JSX.Element {
  // The range only ever grows, so that it holds still under the hand.
  const [reach, setReach] = useState(5);
  useEffect(() => setReach((old) => (Math.abs(value) > old ? Math.min(2 * Math.abs(value), 1e300) : old)), [value]);
  const stops = useMemo(() => stopsOf({ low: -reach, high: reach, logarithmic: false, reachesZero: false }), [reach]);
  return <NumberField label={`Parameter ${name}`} value={value} stops={stops} onChange={onChange} />;
}

interface EditorProps {
  formula: Kinded;
  /** The method whose kinetic energy it is. */
  method?: number;
  onChange: Change<Kinded>;
}

function Editor({ formula, method, onChange }: EditorProps): JSX.Element {
  const { pool, experiment, catalog } = useLab();
  const id = useId();
  const { dimension } = experiment.value;
  const expression = formula.expression as string;
  const isKinetic = method !== undefined;
  const { draft, type, leave } = useTyping(method);
  const reading = useMemo(() => readFormula(pool.core, expression, isKinetic, dimension), [expression, dimension]);
  const parameters = (formula.parameters ?? {}) as Record<string, number>;
  const head = isKinetic ? "k(p)" : "f(x)";
  const { help } = named(named(isKinetic ? catalog.kinetic : catalog.objective, "formula").parameters, "expression");
  return (
    <>
      <textarea
        class="code"
        rows={2}
        data-live
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        aria-label={`Formula for ${head}`}
        aria-invalid={draft !== undefined}
        aria-describedby={id}
        title={help}
        value={draft?.text ?? expression}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={() => document.hasFocus() && leave()}
      />
      <Scroller label="How it is read" id={id} class={draft ? "reading is-stale" : "reading"}>
        {draft && <ErrorAt {...draft} />}
        {"tex" in reading && <Tex tex={`${head} = ${reading.tex}`} />}
      </Scroller>
      {Object.entries(parameters).map(([name, value]) => (
        <ParameterSlider
          key={name}
          name={name}
          value={value}
          onChange={(changed) => onChange({ ...formula, parameters: { ...parameters, [name]: changed } })}
        />
      ))}
    </>
  );
}

function numberOrFormula(text: string): number | string | undefined {
  try {
    return text.trim() === "" ? undefined : parseNumber(text);
  } catch (error) {
    if (error instanceof TypingError && !text.includes(",")) return text;
    throw error;
  }
}

function minimizerOf(text: string): Kinded | undefined {
  const x = parseList(text);
  if (x.length === 0) return undefined;
  return x.length === 1 ? { kind: "constant", value: x[0] } : { kind: "point", x };
}

export function ObjectiveFormula(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const formula = experiment.objective;
  const change: Change<Kinded> = (objective) => lab.edit(withFormulaFields(experiment, objective));
  const { parameters } = named(lab.catalog.objective, "formula");
  const { minimum } = formula;
  const least = lab.reference.value.minimum;
  const found = minimum === "find" && !Number.isNaN(least) ? `, found to be ${showNumber(least, 6)}` : "";
  const minimizer = formula.minimizer as Kinded | undefined;
  const coordinates = (minimizer?.x ?? (minimizer ? [minimizer.value] : [])) as number[];
  return (
    <>
      <Editor formula={formula} onChange={change} />
      <Fold summary={minimum === undefined ? "No minimum is stated" : `Stated minimum${found}`}>
        <BoxField
          wide
          {...named(parameters, "minimum")}
          text={typeof minimum === "number" ? exactText(minimum) : String(minimum ?? "")}
          onEnter={(text) => change({ ...formula, minimum: numberOrFormula(text) })}
        />
        <BoxField
          wide
          {...named(parameters, "minimizer")}
          text={coordinates.map(exactText).join(", ")}
          onEnter={(text) => change({ ...formula, minimizer: minimizerOf(text) })}
        />
        <p class="hint">
          Editing the formula clears both. One number for x* stands for every coordinate. With “find” as f*, the lab
          searches from x* for a local minimum whenever a parameter changes.
        </p>
      </Fold>
    </>
  );
}

export function KineticFormula({
  index,
  formula,
  onChange,
}: {
  index: number;
  formula: Kinded;
  onChange: Change<Kinded>;
}): JSX.Element {
  const k = useAnalysis("growth", { method: index }).value?.k;
  const faults = [
    k?.atZero !== 0 && `k(0) is ${formatMeasured(k?.atZero)}, not 0`,
    k?.convex.status === "violated" && "k is not convex",
    k?.leastAtZero.status === "violated" && "k is not least at 0",
  ].filter(Boolean);
  return (
    <>
      <Editor formula={formula} method={index} onChange={onChange} />
      {k && faults.length > 0 && (
        <p class="hint" role="note">
          <b>{faults.join(", and ")}.</b> It runs, but the theory does not cover it.
        </p>
      )}
    </>
  );
}

const NO_MINIMUM = {
  unbounded: "f seems to fall without bound.",
  "not-attained": "f seems to approach its lowest value without reaching it.",
  "not-converged": "A search found none either.",
  undefined: "f has no finite value at the start.",
};

/** Offers a minimum where none is stated, or where the runs have gone below the stated one. */
export function MinimumOffer(): JSX.Element | null {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const stated = lab.reference.value.minimum;
  const results = lab.results.value;
  const seen = Math.min(...(results?.experiment === experiment ? results.methods : []).map(({ lowestF }) => lowestF));
  const isWrong = results?.methods.some(({ failed }) => failed > 0) && seen < stated;
  const isWanted = Number.isNaN(stated) || isWrong;
  const withoutClaims = {
    ...experiment,
    objective: { ...experiment.objective, minimum: undefined, minimizer: undefined },
  };
  const search = useAnalysis("minimum", isWanted ? {} : undefined, withoutClaims);
  const found = search.isCurrent ? search.value : undefined;
  if (!isWanted || !found) return null;

  const isLower =
    found.status === "estimated" && Number.isFinite(found.f) && !(seen < found.f - 1e-12 * Math.abs(found.f));
  const lowest = isLower ? Math.min(seen, found.f) : seen;
  return (
    <p class="hint offer">
      {isWrong
        ? "A run went below the stated minimum. "
        : `No minimum is ${experiment.objective.minimum === "find" ? "known" : "stated"}, so the chart shows f itself, and no run can converge. `}
      {isLower && `A search from the start found a local minimum, an estimate: f ≈ ${showNumber(lowest, 10)}. `}
      {!isLower && (NO_MINIMUM[found.status as keyof typeof NO_MINIMUM] ?? "")}{" "}
      {isLower && (
        <button type="button" class="small" onClick={() => lab.editOrSay(withFoundMinimum(experiment, found.x))}>
          State it as the minimum
        </button>
      )}{" "}
      {Number.isFinite(seen) && (isWrong || (found.status === "estimated" && !isLower)) && (
        <button type="button" class="small" onClick={() => lab.editOrSay(withLowestSeen(experiment, seen))}>
          Use the lowest f seen, {showNumber(seen, 10)}
        </button>
      )}
    </p>
  );
}
