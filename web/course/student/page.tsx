import "./student.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Pool } from "../../engine/pool.ts";
import { decodeLink } from "../../share/link.ts";
import { type Assignment, studentCopy } from "../assignment.ts";
import { portableAssignment, readAssignment } from "../assignment-file.ts";
import { CourseHeader } from "../header.tsx";
import { carriedText, showInAddress } from "../navigate.ts";
import { readSubmission, type Submission } from "../submission.ts";
import { SignIn } from "./sign-in.tsx";
import { Work } from "./work.ts";
import { Workbench } from "./workbench.tsx";

/** Who is working, and on what. It lasts through a reload, but not into another tab or for the next person. */
interface Seat {
  student: string;
  at: number;
}

function seatStore({ id }: Assignment): { read(): Seat | undefined; write(seat?: Seat): void } {
  const key = `hdlab-seat ${id}`;
  // Without storage a reload asks for the id again.
  const tried = <T,>(use: () => T): T | undefined => {
    try {
      return use();
    } catch {}
  };
  return {
    read: () => tried(() => JSON.parse(sessionStorage.getItem(key) ?? "")),
    write: (seat) =>
      tried(() => (seat ? sessionStorage.setItem(key, JSON.stringify(seat)) : sessionStorage.removeItem(key))),
  };
}

interface PageProps {
  pool: Pool;
  assignment: Assignment;
  opened?: Submission;
}

function StudentPage({ pool, assignment, opened }: PageProps): JSX.Element {
  const seats = useMemo(() => seatStore(assignment), []);
  const [state, setState] = useState<{ work?: Work; at: number; opened?: Submission }>(() => {
    const seat = opened ? undefined : seats.read();
    return {
      work: seat && new Work(assignment, seat.student),
      at: Math.min(seat?.at ?? 0, assignment.tasks.length - 1),
      opened,
    };
  });
  const sit = (work: Work | undefined, at: number): void => {
    seats.write(work && { student: work.student, at });
    setState({ work, at });
    // The address must not show this submission to the next person.
    if (state.opened) void showInAddress(portableAssignment(pool, assignment));
  };
  const { work, at } = state;
  if (work)
    return (
      <Workbench
        course={{ pool, assignment, work }}
        at={at}
        onTask={(next) => sit(work, next)}
        onLeave={() => sit(undefined, 0)}
      />
    );
  return (
    <>
      <CourseHeader title="Hamiltonian Descent Lab" />
      <SignIn assignment={assignment} opened={state.opened} onStart={(started) => sit(started, 0)} />
    </>
  );
}

/** Throws a Refusal. */
export async function openStudentPage(pool: Pool): Promise<JSX.Element> {
  const kind = /^#submission/i.test(location.hash) ? "submission" : "assignment";
  const text = carriedText() ?? (await decodeLink(location.hash, kind));
  const opened = kind === "submission" ? readSubmission(text) : undefined;
  const assignment = studentCopy(await readAssignment(pool, opened ? JSON.stringify(opened.assignment) : text));
  if (!opened) await showInAddress(portableAssignment(pool, assignment));
  document.title = `${assignment.title} · Hamiltonian Descent Lab`;
  return <StudentPage {...{ pool, assignment, opened }} />;
}
