// A student's experiment, to look at but not to change.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Experiment } from "../../../lab/document/document.ts";
import { linkIfItFits } from "../../../lab/links/link.ts";
import type { Pool } from "../../../lab/workers/pool.ts";
import { Lab, LabContext } from "../../state/lab.ts";
import type { Keeper, Rules } from "../../state/rules.ts";
import { Convergence } from "../../views/convergence.tsx";
import { ResultsTable } from "../../views/results.tsx";

const never = signal(false);
const keeper: Keeper = {
  canUndo: never,
  canRedo: never,
  read: async () => undefined,
  write() {},
  flush() {},
  undo() {},
  redo() {},
};
const rules: Rules = {
  confine: () => "This is the student's run.",
  offersTab: () => false,
  offersKinetic: () => false,
  isStartFree: () => false,
};
let viewer: Promise<Lab> | undefined;

export function StudentRun({ pool, experiment }: { pool: Pool; experiment: Experiment }): JSX.Element | null {
  const text = JSON.stringify(experiment);
  const [shown, setShown] = useState<{ lab: Lab; text: string; link?: string }>();
  useEffect(() => {
    let isWanted = true;
    viewer ??= Lab.open(pool, () => keeper, rules);
    void Promise.all([viewer, linkIfItFits(location.href, pool.data.attach(experiment))]).then(async ([lab, link]) => {
      if (isWanted) await lab.load(text);
      if (isWanted) setShown({ lab, text, link });
    });
    return () => {
      isWanted = false;
    };
  }, [text]);
  if (shown?.text !== text) return null;
  const { lab, link } = shown;
  // Settings that are refused leave the viewer on the student before.
  if (lab.notice.value?.isError) return <p class="problem">{lab.notice.value.text}</p>;
  return (
    <LabContext.Provider value={lab}>
      <Convergence />
      <ResultsTable />
      {link && (
        <a href={link} target="_blank" rel="noreferrer">
          Open this experiment in the lab
        </a>
      )}
    </LabContext.Provider>
  );
}
