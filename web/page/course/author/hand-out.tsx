// Checks an assignment, and only then gives out its link.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Assignment, studentCopy } from "../../../lab/course/assignment.ts";
import { portableAssignment } from "../../../lab/course/assignment-file.ts";
import { type CheckReport, checkAssignment, describeTried, FAULTS } from "../../../lab/course/check.ts";
import { jsonFile } from "../../../lab/course/schema.ts";
import { useLab } from "../../state/lab.ts";
import { useJob } from "../../state/use-job.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { download } from "../../ui/download.ts";
import { LinkBox } from "../common/link-box.tsx";
import { saveInstructorsCopy } from "./filed.ts";

function Findings({ report }: { report: CheckReport }): JSX.Element {
  const { tasks, findings } = report;
  return (
    <>
      <p role="status">
        <b class={findings.length > 0 ? "bad" : "good"}>
          {findings.length > 0 ? "The check found faults." : "✓ The check found no faults."}
        </b>
      </p>
      <ul class="stack">
        {tasks.map((tried) => (
          <li key={tried.task.id} class="hint">
            {tried.task.title}: {describeTried(tried, report)}
          </li>
        ))}
        {findings.map(({ task, fault, examples }) => (
          <li key={task.id + fault}>
            <b>
              “{task.title}” {FAULTS[fault]}.
            </b>
            {examples.map((example) => (
              <p key={example} class="hint">
                {example}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </>
  );
}

export function HandOutDialog({ assignment, onClose }: { assignment: Assignment; onClose(): void }): JSX.Element {
  const { pool } = useLab();
  const [share, setShare] = useState(0);
  const [insists, setInsists] = useState(false);
  const { value: report } = useJob("check", (signal) =>
    checkAssignment(pool, assignment, { signal, onProgress: setShare }).catch((error: Error) => error),
  );
  const whole = portableAssignment(pool, assignment);
  const handout = studentCopy(whole);
  return (
    <Dialog title="Check and hand out" onClose={onClose}>
      {!report && (
        <label class="stack">
          Trying each task on many variants…
          <progress value={share} />
        </label>
      )}
      {report instanceof Error ? (
        <p class="problem" role="alert">
          The check could not be finished: {report.message}
        </p>
      ) : (
        report && <Findings report={report} />
      )}
      {report &&
        !(report instanceof Error) &&
        (report.findings.length === 0 || insists ? (
          <>
            <h3>For students</h3>
            <LinkBox document={handout} kind="assignment" />
            <p>
              <button type="button" onClick={() => download(jsonFile(handout, assignment.id))}>
                Save the students' copy
              </button>
            </p>
            <h3>For you alone</h3>
            <p>
              Grading needs the instructor's copy, which has the solutions. Keep its file, as a browser may forget it.
            </p>
            <p>
              <button type="button" class="primary" onClick={() => saveInstructorsCopy(whole)}>
                Save the instructor's copy
              </button>
            </p>
          </>
        ) : (
          <p class="buttons">
            <button type="button" class="primary" onClick={onClose}>
              Back to the editor
            </button>
            {report.findings.every(({ fault }) => fault !== "no-gap") && (
              <button type="button" onClick={() => setInsists(true)}>
                Hand it out with these faults
              </button>
            )}
          </p>
        ))}
    </Dialog>
  );
}
