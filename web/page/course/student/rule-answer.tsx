// Where a student writes a rule: as the answer to a rule task, or to meet a goal.
import type { JSX } from "preact";
import type { RuleTask } from "../../../lab/course/assignment.ts";
import { Unfinished } from "../../../lab/course/clock.ts";
import { forbiddenIn } from "../../../lab/course/rule-limits.ts";
import { partsOf, tryRule } from "../../../lab/course/rule-task.ts";
import { pointsText, valueText } from "../../../lab/course/wording.ts";
import { showNumber, withPowers } from "../../../lab/document/powers.ts";
import { counted } from "../../../lab/tables/cells.ts";
import { useLab } from "../../state/lab.ts";
import { useJob } from "../../state/use-job.ts";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { Fold } from "../../ui/fold.tsx";
import { TableHead } from "../../ui/table-head.tsx";
import { RuleBox } from "../common/rule-box.tsx";
import type { Attempt } from "./attempt.ts";

const MOST_SHOWN_COORDINATES = 3;

export function OwnRule({ attempt }: { attempt: Attempt }): JSX.Element {
  const { core } = useLab().pool;
  const { task, variant, ruleText, startingText } = attempt;
  const method = variant.methods[task.method];
  const forbidden = forbiddenIn(core, task);
  const numbers = Object.entries({ eps: method?.stepSize, ...(method?.parameters as object) });
  const { assigned } = core.api.namesInScript(String(variant.objective.text ?? ""), false);
  const given = [...numbers.map(([name]) => name), ...assigned].filter((name) => !forbidden.includes(name));
  return (
    <>
      <RuleBox label="Your rule" text={ruleText} given={given} onChange={(text) => attempt.writeRule(text)} />
      <p class="hint">
        It runs once a step, and x at its end is the next iterate. You have{" "}
        {numbers.map(([name, value]) => `${name} = ${showNumber(Number(value), 6)}`).join(", ")}.
        {forbidden.length > 0 && ` It may not use ${forbidden.join(", ")}.`}{" "}
        {startingText && ruleText !== startingText && (
          <ConfirmButton
            label="Back to the starting text"
            class="link"
            question="Replace your rule?"
            onConfirm={() => attempt.writeRule(startingText)}
          >
            <p>What you have written will be replaced by the text that the task started with.</p>
          </ConfirmButton>
        )}
      </p>
    </>
  );
}

function WorkedSteps({ task: { worked = [], experiment, method } }: { task: RuleTask }): JSX.Element {
  const { objective, methods, dimension } = experiment;
  const own = { eps: methods[method]?.stepSize, ...(methods[method]?.parameters as object) };
  const columns = Array.from({ length: Math.min(dimension, MOST_SHOWN_COORDINATES) }, (_, at) => at);
  return (
    <Fold summary="The worked steps">
      <p class="hint">
        They are the same for everyone, and are not on your own problem. They have{" "}
        {withPowers(valueText({ ...(objective.parameters as object), ...own }))}.
      </p>
      <table class="figures">
        <TableHead heads={["Step", ...columns.map((at) => `x${"₁₂₃"[at]}`)]} />
        <tbody>
          {worked.map(({ step, x }) => (
            <tr key={step}>
              <th scope="row">{step}</th>
              {columns.map((at) => (
                <td key={at}>{showNumber(Number(x[at]), 5)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Fold>
  );
}

export function RuleAnswer({ attempt, task }: { attempt: Attempt; task: RuleTask }): JSX.Element {
  const { pool } = useLab();
  const { ruleText } = attempt;
  const { value, isCurrent } = useJob(ruleText.trim() ? ruleText : undefined, (signal) =>
    tryRule(pool, task, ruleText, { signal }).catch((error) => {
      if (!(error instanceof Unfinished)) throw error;
      return { passed: false, text: error.message };
    }),
  );
  const parts = partsOf(task);
  return (
    <>
      <OwnRule attempt={attempt} />
      <div class={`verdict ${value && isCurrent ? (value.passed ? "is-met" : "is-missed") : ""}`}>
        <p>Your rule against the worked steps, which are not on your own problem:</p>
        <p role="status">
          {value ? <b>{value.passed ? "✓" : "Not yet."}</b> : ruleText.trim() ? "Running…" : "Write your rule above."}{" "}
          {withPowers(value?.text ?? "")}
        </p>
      </div>
      <p class="hint">
        Grading compares {counted(task.compared, "step")}, on your own problem and on hidden ones, so agreeing here is
        no guarantee.{task.gradients !== undefined && ` They may take ${counted(task.gradients, "gradient")}.`}
        {parts.length > 1 && ` ${parts.map(({ title, points }) => `${title}: ${pointsText(points)}.`).join(" ")}`}
      </p>
      {Number(task.worked?.length) > 1 && <WorkedSteps task={task} />}
    </>
  );
}
