import "./student.css";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Assignment } from "../../../lab/course/assignment.ts";
import { portableAssignment } from "../../../lab/course/assignment-file.ts";
import { readSubmission } from "../../../lab/course/submission.ts";
import { inPageWords } from "../../../lab/document/control-names.ts";
import { Refusal } from "../../../lab/document/document.ts";
import { holdsCourseWork } from "../../../lab/links/file.ts";
import { decodeLink } from "../../../lab/links/link.ts";
import type { Pool } from "../../../lab/workers/pool.ts";
import { Problem } from "../../controls/fields.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { askToPersist } from "../../ui/persist.ts";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { CourseHeader } from "../common/header.tsx";
import { carriedText, courseText, goTo, showInAddress } from "../common/navigate.ts";
import { copiesFor, isFuller, isSameCopy, readCopy, rememberCopy } from "./copies.ts";
import { isWorthTelling, type Merge, MergeDialog } from "./other-answers.tsx";
import { type Opened, Reopen } from "./reopen.tsx";
import { readSeat, writeSeat } from "./seat.ts";
import { AskForId, SignIn } from "./sign-in.tsx";
import { Work } from "./work.ts";
import { Workbench } from "./workbench.tsx";

/** Everyone who has signed in on this page. Work that the browser will not store outlasts a sign-out here. */
function useWorks(pool: Pool, onRemoved: (work: Work) => void): (assignment: Assignment, student: string) => Work {
  const works = useMemo(() => new Map<string, Work>(), []);
  useWindowEvent("storage", (event) => {
    for (const work of works.values()) {
      const wasEmpty = work.isEmpty;
      work.follow(event);
      if (work.isEmpty && !wasEmpty) onRemoved(work);
    }
  });
  useWindowEvent("beforeunload", (event) => [...works.values()].some((one) => one.wouldLose) && event.preventDefault());
  return (assignment, student) => {
    const work = works.get(student) ?? new Work(pool.core, assignment, student);
    works.set(student, work);
    work.assignment = assignment;
    return work;
  };
}

/** A submission for this assignment is returned. Any other course file gets a page of its own. Throws a Refusal. */
async function openFile(pool: Pool, assignment: Assignment, file: File): Promise<Opened | undefined> {
  if (/\.zip$/i.test(file.name)) throw new Refusal("Unpack the ZIP, and open the submission that is in it.");
  if (!(await holdsCourseWork(file))) throw new Refusal(`${file.name} is neither a submission nor an assignment.`);
  const text = await courseText(file);
  if (!/"kind"\s*:\s*"submission"/.test(text)) {
    await readCopy(pool, text);
    return void goTo("assignment", text);
  }
  const submission = readSubmission(text);
  const carried = await readCopy(pool, JSON.stringify(submission.assignment));
  if (carried.id !== assignment.id) return void goTo("submission", text);
  return { submission, carried: isSameCopy(carried, assignment) ? undefined : carried };
}

interface State {
  assignment: Assignment;
  work?: Work;
  at: number;
  opened?: Opened;
  /** The copy that the page had when that submission was opened. */
  before?: Assignment;
  merge?: Merge;
}

function StudentPage({ pool, first }: { pool: Pool; first: Pick<State, "assignment" | "opened"> }): JSX.Element {
  const workOf = useWorks(pool, (removed) =>
    setState((old) => (old.work === removed ? { ...old, work: undefined } : old)),
  );
  const [state, setState] = useState<State>(() => {
    const seat = first.opened ? undefined : readSeat(first.assignment);
    return { ...first, work: seat && workOf(first.assignment, seat.student), at: seat?.at ?? 0 };
  });
  const { assignment, work, opened, merge } = state;
  const at = Math.min(state.at, assignment.tasks.length - 1);
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => writeSeat(assignment, work && { student: work.student, at }), [work, at]);
  // The address must not show a submission to the next person.
  useLayoutEffect(() => void (opened || showInAddress(portableAssignment(pool, assignment))), [opened]);
  useLayoutEffect(() => {
    document.title = `${assignment.title} · Hamiltonian Descent Lab`;
  }, [assignment]);

  const offer = (old: State, next: Opened): State => {
    const { submission, carried } = next;
    const offered = { ...old, opened: next, before: old.before ?? old.assignment, merge: undefined };
    return carried && isFuller(carried, old.assignment, submission)
      ? { ...offered, assignment: carried, opened: { submission, remembered: old.assignment } }
      : offered;
  };
  const open = (file?: File): unknown =>
    file &&
    openFile(pool, assignment, file).then(
      (next) => next && setState((old) => offer(old, next)),
      (error: Error) => setProblem(inPageWords(pool.core.catalog, error.message)),
    );
  const onDrop = useRef(open);
  onDrop.current = open;
  useWindowEvent("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    onDrop.current(file);
  });

  const start = (student: string): void => {
    askToPersist();
    setState({ assignment, work: workOf(assignment, student), at: 0 });
  };
  const reopen = ({ submission }: Opened): void => {
    askToPersist();
    const next = workOf(assignment, submission.student);
    const both = { here: next.answers.value, opened: submission.answers };
    next.open(submission);
    const told = isWorthTelling(both, assignment.tasks) ? both : undefined;
    setState({ assignment, work: next, at: next === work ? at : 0, merge: told });
  };
  const changeCopy = ({ submission, carried }: Opened, copy: Assignment): void =>
    setState({
      ...state,
      assignment: copy,
      opened: { submission, [carried ? "remembered" : "carried"]: assignment },
    });
  const cancel = (): void => setState({ assignment: state.before ?? assignment, work, at });
  const course = work && !opened && { pool, assignment, work };
  return (
    <>
      {course ? (
        <Workbench
          course={course}
          at={at}
          onTask={(next) => setState({ ...state, at: next })}
          onLeave={() => setState({ assignment, at: 0 })}
        />
      ) : (
        <>
          <CourseHeader title="Hamiltonian Descent Lab" />
          <SignIn assignment={assignment}>
            {opened ? (
              <Reopen
                assignment={assignment}
                opened={opened}
                onContinue={() => reopen(opened)}
                onCopy={(copy) => changeCopy(opened, copy)}
                onCancel={cancel}
              />
            ) : (
              <AskForId onStart={start} onFile={open} />
            )}
          </SignIn>
        </>
      )}
      {course && merge && (
        <MergeDialog {...{ course, merge }} onClose={() => setState({ ...state, merge: undefined })} />
      )}
      {problem && (
        <Dialog title="That file could not be opened" onClose={() => setProblem(undefined)}>
          <Problem text={problem} />
        </Dialog>
      )}
    </>
  );
}

/** Throws a Refusal. */
export async function openStudentPage(pool: Pool): Promise<JSX.Element> {
  const kind = /^#submission/i.test(location.hash) ? "submission" : "assignment";
  const text = carriedText() ?? (await decodeLink(location.hash, kind));
  if (kind === "assignment") {
    const assignment = await readCopy(pool, text);
    void rememberCopy(pool, assignment);
    return <StudentPage pool={pool} first={{ assignment }} />;
  }
  const submission = readSubmission(text);
  const { assignment, ...other } = await copiesFor(pool, submission);
  return <StudentPage pool={pool} first={{ assignment, opened: { submission, ...other } }} />;
}
