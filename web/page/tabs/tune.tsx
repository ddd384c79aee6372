import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { computedPart, type Method } from "../../lab/document/document.ts";
import { withPowers } from "../../lab/document/powers.ts";
import { viewOf, withMethodView } from "../../lab/document/view.ts";
import { formatCount } from "../../lab/document/wording.ts";
import { SearchPlot, searchesDrawing, searchKey } from "../../lab/figures/search-svg.tsx";
import {
  BUDGET,
  describeGoal,
  describePlan,
  goalsFor,
  type Plan,
  seedsNote,
  type Tuning,
  tune,
  tuningRows,
  withTunedValues,
} from "../../lab/runs/tune.ts";
import { ActivityBar } from "../charts/activity.tsx";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { SelectField } from "../controls/fields.tsx";
import { type Lab, useLab } from "../state/lab.ts";
import { type Outcome, Runner } from "../state/runner.ts";
import { Label } from "../ui/labels.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { TableHead } from "../ui/table-head.tsx";
import { theme } from "../ui/theme.ts";
import { typeset } from "../ui/typeset.tsx";
import "../style/tune.css";

const BUDGETS = [250, BUDGET.usual, 4000];
const MOST_REPLICATES = 100_000;

// These outlive the tab, so that a search goes on while another view is open.
const chosen = signal<Plan>({ goal: "target", budget: BUDGET.usual, byGradients: false });
let runner: Runner<Tuning> | undefined;

function planOf(lab: Lab): Plan {
  const goals = goalsFor(lab.reference.value);
  return goals.includes(chosen.value.goal) ? chosen.value : { ...chosen.value, goal: goals[0] };
}

function adopt(lab: Lab, tuning: Outcome<Tuning>): void {
  const experiment = tuning.methods.reduce(
    (marked, _, index) => withMethodView(marked, index, { stepSizeBy: "user" }),
    withTunedValues(lab.experiment.value, tuning),
  );
  if (computedPart(experiment) === lab.computedText.value) lab.say("Tuning found nothing better than these values.");
  else lab.editOrSay({ experiment, changes: ["The tuned values have been applied. Undo restores the earlier ones."] });
}

function tuneRunner(lab: Lab): Runner<Tuning> {
  if (runner) return runner;
  runner = new Runner<Tuning>(
    lab.pool,
    {
      // An ensemble of as many runs, from which the runner estimates the time.
      textOf: (experiment) =>
        computedPart({
          ...experiment,
          replicates: Math.min(chosen.value.budget + 2 * experiment.replicates, MOST_REPLICATES),
        }),
      mostTasks: ({ methods }) => methods.length,
      run: (experiment, signal, onProgress) =>
        tune(lab.pool, experiment, planOf(lab), {
          signal,
          onProgress: (share, soFar) => onProgress(share, () => soFar),
        }),
    },
    (tuning) => adopt(lab, tuning),
  );
  // A search is of no use once the experiment has changed.
  lab.computedText.subscribe(() => runner?.suspend({ state: "idle" }));
  return runner;
}

function standingOf(tuning: Outcome<Tuning>, present: string): string {
  if (!tuning.complete) return "These are the best values so far. The experiment has not been changed.";
  if (computedPart(withTunedValues(tuning.experiment, tuning)) === present) return "These values have been applied.";
  return computedPart(tuning.experiment) === present
    ? "These values have not been applied to the experiment."
    : "The experiment has changed since these values were found.";
}

function Findings({ tuning }: { tuning: Outcome<Tuning> }): JSX.Element {
  const lab = useLab();
  const { experiment } = tuning;
  const rows = tuningRows(lab.catalog, experiment, tuning);
  const seeds = seedsNote(experiment, tuning);
  const colourOf = (index: number): number => viewOf(experiment).methods[index]?.colour ?? index;
  const figures = tuning.methods.map((search, index) => ({
    name: rows[index]?.name ?? "",
    catalog: lab.catalog,
    method: experiment.methods[index] as Method,
    search,
  }));
  return (
    <>
      <div class="searches">
        {figures.map((figure, index) => (
          <figure key={figure.name}>
            <figcaption>
              <Swatch colour={colourOf(index)} /> <Label text={figure.name} />
            </figcaption>
            <SearchPlot figure={figure} palette={theme.value} />
          </figure>
        ))}
      </div>
      <div class="options">
        {searchKey(theme.value).map(({ width, height, content }, index) => (
          <svg key={index} width={width} height={height} role="presentation">
            {content}
          </svg>
        ))}
        <ChartButtons subject={{ name: "tuning", draw: () => searchesDrawing(figures), isPartial: !tuning.complete }} />
      </div>
      <table class="results" aria-label="Tuning">
        <TableHead heads={["Method", "Values", "Before", "After", ...(seeds ? ["On the tuning seeds"] : [])]} />
        <tbody>
          {rows.map(({ name, values, before, after, onTuningSeeds, notes }, index) => (
            <tr key={name}>
              <th scope="row">
                <Swatch colour={colourOf(index)} /> <Label text={name} />
              </th>
              <td data-head="Values" class="values">
                {values.map((value) => (
                  <span key={value}>{typeset(value)}</span>
                ))}
                {notes.map((note) => (
                  <small key={note}>{typeset(note)}</small>
                ))}
              </td>
              <td data-head="Before">{typeset(before)}</td>
              <td data-head="After">{typeset(after)}</td>
              {seeds && <td data-head="On the tuning seeds">{typeset(onTuningSeeds || "–")}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        {standingOf(tuning, lab.computedText.value)} {typeset(describePlan(experiment, tuning))} {seeds}
      </p>
    </>
  );
}

export function TuneTab(): JSX.Element {
  const lab = useLab();
  const tuner = tuneRunner(lab);
  const plan = planOf(lab);
  const reference = lab.reference.value;
  const { state } = tuner.activity.value;
  const tuning = tuner.results.value;
  const stop = (): void => tuner.suspend({ state: "idle" });

  const choose = (change: Partial<Plan>): void => {
    if (state === "asking") stop();
    chosen.value = { ...plan, ...change };
  };
  const start = (): void => {
    stop();
    tuner.results.value = undefined;
    tuner.show(lab.experiment.value);
  };
  return (
    <div class="stack tune" aria-busy={state === "running"}>
      <div class="options">
        <SelectField
          label="Goal"
          value={plan.goal}
          choices={goalsFor(reference).map((goal) => ({
            name: goal,
            title: withPowers(describeGoal({ ...plan, goal }, reference)),
          }))}
          onChange={(goal) => choose({ goal: goal as Plan["goal"] })}
        />
        <SelectField
          label="Budget"
          value={String(plan.budget)}
          choices={BUDGETS.map((budget) => ({ name: String(budget), title: `${formatCount(budget)} runs each` }))}
          onChange={(budget) => choose({ budget: Number(budget) })}
        />
        <button type="button" class="primary" disabled={state === "running"} onClick={start}>
          Tune all
        </button>
        <ActivityBar runner={tuner} />
      </div>
      {tuning ? (
        <Findings tuning={tuning} />
      ) : (
        <p class="hint">
          A comparison is fair only if every method was tuned alike. This gives each the same number of runs to find its
          own step size, damping, momentum and the like, and puts the best values into the experiment. Undo takes them
          back.
        </p>
      )}
    </div>
  );
}
