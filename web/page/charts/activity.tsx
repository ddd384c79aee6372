import type { JSX } from "preact";
import { formatDuration } from "../../lab/document/wording.ts";
import { useLab } from "../state/lab.ts";
import type { Runner } from "../state/runner.ts";

function SetUpBar(): JSX.Element {
  const lab = useLab();
  const share = lab.setUp.value;
  return share === "cancelled" ? (
    <div class="activity" role="status">
      The set-up was cancelled, so nothing has run.{" "}
      <button type="button" class="primary" onClick={() => lab.resume()}>
        Resume
      </button>
    </div>
  ) : (
    <div class="activity busy">
      <progress aria-label="Setting up the problem" {...(share ? { value: share } : {})} /> Setting up
      <button type="button" onClick={() => lab.cancelSetUp()}>
        Cancel
      </button>
    </div>
  );
}

/** What the runner is doing, where that needs saying: progress, or a question. */
export function ActivityBar({
  runner,
}: {
  runner: Pick<Runner<unknown>, "activity" | "results" | "start" | "halt">;
}): JSX.Element | null {
  const lab = useLab();
  const { address } = lab;
  const activity = runner.activity.value;
  const runButton = (label: string): JSX.Element => (
    <button type="button" class="primary" onClick={() => runner.start(true)}>
      {label}
    </button>
  );
  if (runner === lab.runner && lab.setUp.value !== undefined) return <SetUpBar />;
  switch (activity.state) {
    case "idle":
      return null;
    case "tuning":
      return (
        <div class="activity busy">
          <progress aria-label="Finding step sizes" /> Finding step sizes
        </div>
      );
    case "running":
      return (
        <div class="activity busy">
          <progress aria-label="Running" value={activity.share} />
          <button type="button" onClick={() => runner.halt()}>
            Cancel
          </button>
        </div>
      );
    case "cancelled":
      return (
        <div class="activity" role="status">
          {runner.results.value ? "Cancelled; these results are partial." : "Cancelled before any results came in."}{" "}
          {runButton("Run again")}
        </div>
      );
    case "asking":
      return (
        <div class="activity question" role="alert">
          This experiment may take about {formatDuration(activity.seconds)}. {runButton("Run it")}
          {address.canUndo.value && (
            <button type="button" onClick={() => address.undo()}>
              Go back
            </button>
          )}
        </div>
      );
    case "crashed":
      return (
        <div class="activity question" role="alert">
          The run broke off ({activity.message}). Your experiment is unchanged. {runButton("Try again")}
        </div>
      );
  }
}
