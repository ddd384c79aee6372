// The grading page.
import "./desk.css";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { readInstructorsCopy } from "../../../lab/course/assignment-file.ts";
import { inPageWords } from "../../../lab/document/control-names.ts";
import { Refusal } from "../../../lab/document/document.ts";
import { readClassListFile } from "../../../lab/grading/class-list.ts";
import type { Source } from "../../../lab/grading/intake.ts";
import { counted } from "../../../lab/tables/cells.ts";
import type { Pool } from "../../../lab/workers/pool.ts";
import { Problem } from "../../controls/fields.tsx";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { type Draft, draftName, draftOf, keptDrafts } from "../common/drafts.ts";
import { FileButton } from "../common/file-button.tsx";
import { CourseHeader } from "../common/header.tsx";
import { courseText } from "../common/navigate.ts";
import { AnswerDialog } from "./answer-dialog.tsx";
import { ClassSummary, ClassTable } from "./class-table.tsx";
import { Desk } from "./desk.ts";
import { addToDesk, droppedSources, sourceOf } from "./dropped.ts";
import { Exports, type Trying } from "./exports.tsx";
import { MarksFile, UnfiledMarks } from "./marks-card.tsx";
import { Owners, Strays } from "./owners.tsx";
import { RuleGroups } from "./rule-groups.tsx";

function Card({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function useDrop(onDrop: (transfer: DataTransfer) => void): void {
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) onDrop(event.dataTransfer);
  });
}

function Results({ desk, trying }: { desk: Desk; trying: Trying }): JSX.Element {
  const sheet = desk.sheet.value;
  const [open, setOpen] = useState<{ student: string; task: number }>();
  return (
    <>
      {sheet.reports.length > 0 && (
        <Card title="To look at">
          <ul class="reports">
            {sheet.reports.map(({ file, problem }, at) => (
              <li key={at}>
                <b>{file}</b>: {inPageWords(desk.pool.core.catalog, problem)}
              </li>
            ))}
          </ul>
        </Card>
      )}
      {sheet.strays.length > 0 && (
        <Card title="Whose files are these?">
          <Strays desk={desk} />
        </Card>
      )}
      <div class="desk-row">
        <Card title="Hardest first">
          <ClassSummary sheet={sheet} />
        </Card>
        <Card title="Export">
          <Exports desk={desk} trying={trying} />
          <MarksFile desk={desk} trying={trying} />
        </Card>
      </div>
      {sheet.assignment.tasks.some(({ kind }) => kind === "rule") && (
        <Card title="Rules, by their iterates">
          <RuleGroups desk={desk} onOpen={(student, task) => setOpen({ student, task })} />
        </Card>
      )}
      <Card title="Scores">
        <p class="hint">A score opens that student's answer and experiment, where you can change it. ✎ marks yours.</p>
        <ClassTable sheet={sheet} onOpen={(student, task) => setOpen({ student, task })} />
        <Owners desk={desk} />
      </Card>
      {open && (
        <AnswerDialog
          desk={desk}
          {...open}
          onStudent={(student) => setOpen({ ...open, student })}
          onClose={() => setOpen(undefined)}
        />
      )}
    </>
  );
}

function RemoveClass({ desk }: { desk: Desk }): JSX.Element {
  return (
    <div>
      <ConfirmButton
        label="Remove this class from the browser"
        question="Remove this class?"
        onConfirm={() => desk.removeAll()}
      >
        <p>The submissions, the roster and your marks will be removed from this browser. That cannot be undone.</p>
        <UnfiledMarks desk={desk} />
      </ConfirmButton>
    </div>
  );
}

/** Without the files there are no scores to show or export, but the marks are still there. */
function Class({ desk, trying }: { desk: Desk; trying: Trying }): JSX.Element {
  const { entries, roster } = desk.kept.value;
  return (
    <>
      {entries.length > 0 && <Results {...{ desk, trying }} />}
      {entries.length === 0 && desk.hasMarks && (
        <Card title="Your marks">
          <p>They will apply again when you add the submissions.</p>
          <MarksFile {...{ desk, trying }} />
        </Card>
      )}
      {(entries.length > 0 || roster || desk.hasMarks) && <RemoveClass desk={desk} />}
    </>
  );
}

function ClassFiles({ desk, trying }: { desk: Desk; trying: Trying }): JSX.Element {
  const { entries, roster } = desk.kept.value;
  const add = (sources: Source[] | Promise<Source[]>): Promise<void> =>
    trying(async () => addToDesk(desk, await sources));
  const addFiles = (files: File[]): Promise<void> => add(files.map((file) => sourceOf(file)));
  useDrop((transfer) => add(droppedSources(transfer)));
  useWindowEvent("beforeunload", (event) => desk.wouldLose && event.preventDefault());
  return (
    <>
      <Card title="2. Submissions">
        <p>
          {entries.length > 0
            ? `${counted(entries.length, "file")}. Drop late ones to add them.`
            : "Drop the course site's ZIP, a folder or files anywhere on this page. Nothing is uploaded."}
        </p>
        <p class="buttons">
          <FileButton label="Choose a ZIP or files" takes="files" primary={entries.length === 0} onFiles={addFiles} />
          <FileButton label="Choose a folder" takes="folder" onFiles={addFiles} />
          {entries.length > 0 && (
            <button type="button" class="link" onClick={() => desk.removeSubmissions()}>
              Remove the files
            </button>
          )}
        </p>
      </Card>
      <Card title="3. Roster, if you have one">
        <p class={desk.sheet.value.wantsRoster ? "bad" : ""}>
          {roster
            ? `${counted(roster.records.length, "student")}.`
            : "Drop an exported gradebook or a list of ids. Without it, ids are not checked against the senders' names."}
        </p>
        <p class="buttons">
          <FileButton
            label="Choose a roster"
            onFiles={([file]) => file && trying(async () => desk.setRoster(await readClassListFile(file)))}
          />
          {roster && (
            <button type="button" class="link" onClick={() => desk.setRoster(undefined)}>
              Remove the roster
            </button>
          )}
        </p>
      </Card>
    </>
  );
}

function DropForAssignment({ onFile }: { onFile(file?: File): void }): null {
  useDrop(({ files }) => onFile(files[0]));
  return null;
}

interface Opened {
  draft?: Draft;
  desk?: Desk;
  problem?: string;
}

async function openDraft(pool: Pool, draft: Draft, former?: Desk): Promise<Opened> {
  const assignment = await readInstructorsCopy(pool, JSON.stringify(draft.assignment));
  if (former?.wouldLose && !former.isKept.value && former.assignment.id !== assignment.id)
    throw new Refusal("This browser cannot store your marks. Save them as a file before you open another assignment.");
  history.replaceState(null, "", `#grading-${draft.key}`);
  return { draft, desk: await Desk.open(pool, assignment, former) };
}

function DeskPage({ pool, drafts, first }: { pool: Pool; drafts: Draft[]; first: Opened }): JSX.Element {
  const [{ draft, desk }, setOpened] = useState(first);
  const [problem, setProblem] = useState(first.problem);
  const trying: Trying = async (action) => {
    setProblem(undefined);
    await action().catch((error: Error) => setProblem(error.message));
  };
  const open = (chosen: () => Promise<Draft>): Promise<void> =>
    trying(async () => setOpened(await openDraft(pool, await chosen(), desk)));
  const openFile = (file?: File): unknown =>
    file && open(async () => draftOf(pool, await readInstructorsCopy(pool, await courseText(file))));
  const progress = desk?.progress.value;
  const others = drafts.filter(({ key }) => key !== draft?.key);
  return (
    <>
      <CourseHeader title={desk ? `Grading: ${desk.assignment.title}` : "Grading"} />
      <main class="sheet desk" aria-busy={progress !== undefined}>
        <div class="desk-row">
          <Card title="1. Assignment">
            <p>{draft ? draftName(draft) : "Open the instructor's copy, which has the solutions, or drop it here."}</p>
            <p class="buttons">
              <FileButton
                label={draft ? "Open a corrected copy" : "Open the instructor's copy"}
                primary={!draft}
                onFiles={([file]) => openFile(file)}
              />
              {others.length > 0 && (
                <select
                  aria-label="Use an assignment kept in this browser"
                  value=""
                  onChange={({ currentTarget: { value } }) =>
                    open(async () => others.find(({ key }) => key === value) as Draft)
                  }
                >
                  <option value="" disabled>
                    Kept in this browser…
                  </option>
                  {others.map((other) => (
                    <option key={other.key} value={other.key}>
                      {draftName(other)}
                    </option>
                  ))}
                </select>
              )}
            </p>
          </Card>
          {desk ? <ClassFiles key={desk} desk={desk} trying={trying} /> : <DropForAssignment onFile={openFile} />}
        </div>
        <Problem text={(problem && inPageWords(pool.core.catalog, problem)) ?? desk?.failure.value} />
        {desk?.isKept.value === false && (
          <Problem text="This browser cannot keep the class: its storage is full or blocked. Save your marks as a file before you close the page." />
        )}
        {desk && <UnfiledMarks desk={desk} />}
        {progress !== undefined && (
          <label class="stack">
            Running each submission again…
            <progress value={progress} />
          </label>
        )}
        {desk && progress === undefined && <Class {...{ desk, trying }} />}
      </main>
    </>
  );
}

export async function openDesk(pool: Pool): Promise<JSX.Element> {
  const drafts = await keptDrafts();
  const draft = drafts.find(({ key }) => location.hash === `#grading-${key}`);
  const first = draft ? await openDraft(pool, draft).catch((error: Error) => ({ problem: error.message })) : {};
  document.title = "Grading · Hamiltonian Descent Lab";
  return <DeskPage {...{ pool, drafts, first }} />;
}
