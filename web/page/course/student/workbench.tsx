// The page on which a student works: the tasks at the left, and the lab's views at the right.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Task } from "../../../lab/course/assignment.ts";
import { experimentText } from "../../../lab/course/wording.ts";
import { type Lab, LabContext, useLab } from "../../state/lab.ts";
import { useUndoKeys } from "../../state/use-undo-keys.ts";
import { Fold } from "../../ui/fold.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { NoticeBar } from "../../views/notice.tsx";
import { Stage } from "../../views/stage.tsx";
import { CourseHeader } from "../common/header.tsx";
import { Attempt } from "./attempt.ts";
import { HandInDialog, UnfiledAnswers } from "./hand-in.tsx";
import { Conflict, EarlierAnswers } from "./other-answers.tsx";
import { SignOutDialog } from "./sign-out.tsx";
import { type Course, useStanding } from "./standing.ts";
import { TaskView } from "./task-view.tsx";

function TaskButton({
  course,
  at,
  isOpen,
  onOpen,
}: {
  course: Course;
  at: number;
  isOpen: boolean;
  onOpen(): void;
}): JSX.Element {
  const task = course.assignment.tasks[at] as Task;
  const standing = useStanding(course, task);
  return (
    <button
      type="button"
      class={standing?.isDone ? "is-done" : ""}
      aria-current={isOpen && "step"}
      aria-label={`Task ${at + 1}: ${task.title}, ${standing?.text ?? "running"}`}
      title={task.title}
      onClick={onOpen}
    >
      {at + 1}
    </button>
  );
}

function TaskStage(): JSX.Element {
  const lab = useLab();
  useUndoKeys();
  return (
    <Stage>
      <section class="caption" aria-label="Your experiment">
        <p>{experimentText(lab.catalog, lab.experiment.value)}</p>
      </section>
    </Stage>
  );
}

interface WorkbenchProps {
  course: Course;
  at: number;
  onTask(at: number): void;
  onLeave(): void;
}

export function Workbench({ course, at, onTask, onLeave }: WorkbenchProps): JSX.Element {
  const { pool, assignment, work } = course;
  const [dialog, setDialog] = useState<"hand-in" | "leave">();
  const close = (): void => setDialog(undefined);
  // Each task keeps a lab of its own, with its results and its undo.
  const labs = useMemo(() => new Map<number, Promise<{ attempt: Attempt; lab: Lab }>>(), []);
  const [open, setOpen] = useState<{ attempt: Attempt; lab: Lab }>();
  useEffect(() => {
    const opening = labs.get(at) ?? Attempt.open(pool, assignment, assignment.tasks[at] as Task, work);
    labs.set(at, opening);
    let isWanted = true;
    void opening.then((opened) => isWanted && setOpen(opened));
    return () => {
      isWanted = false;
    };
  }, [at]);
  // "Next task" is at the foot of the old text, and the new one is read from its top.
  const panel = useRef<HTMLDivElement>(null);
  const isMovingOn = useRef(false);
  useLayoutEffect(() => {
    if (!isMovingOn.current) return;
    isMovingOn.current = false;
    panel.current?.querySelector("h2")?.focus({ preventScroll: true });
    panel.current?.scrollIntoView();
  }, [open]);
  if (!open) return <span class="loading" aria-busy="true" />;

  const { attempt, lab } = open;
  const shown = assignment.tasks.indexOf(attempt.task);
  const isLast = shown === assignment.tasks.length - 1;
  const moveOn = (): void => {
    isMovingOn.current = true;
    onTask(shown + 1);
  };
  return (
    <LabContext.Provider value={lab}>
      <CourseHeader title={assignment.title}>
        <IconButton icon="undo" label="Undo" disabled={!attempt.canUndo.value} onClick={() => attempt.undo()} />
        <button
          type="button"
          class="who"
          aria-label={`${work.student}: sign out`}
          title="Sign out"
          onClick={() => setDialog("leave")}
        >
          {work.student}
        </button>
        <button type="button" class="primary" onClick={() => setDialog("hand-in")}>
          Hand in
        </button>
      </CourseHeader>
      <main class="workbench">
        <div class="controls">
          <nav class="task-list" aria-label="Tasks">
            {assignment.tasks.map(({ id }, index) => (
              <TaskButton key={id} course={course} at={index} isOpen={index === shown} onOpen={() => onTask(index)} />
            ))}
          </nav>
          <div class="in-sight task" key={shown} ref={panel}>
            {work.unsaved.value.length > 0 && (
              <p class="problem" role="alert">
                This browser cannot save your work: its storage is full or blocked. Use Hand in to save a file before
                you close the page.
              </p>
            )}
            <TaskView attempt={attempt} />
            <Conflict course={course} task={attempt.task} />
            <p class="buttons">
              <button type="button" onClick={() => (isLast ? setDialog("hand-in") : moveOn())}>
                {isLast ? "Finish" : "Next task"}
              </button>
            </p>
            <UnfiledAnswers course={course} />
            <EarlierAnswers course={course} task={attempt.task} />
            {assignment.text && (
              <Fold summary="About this assignment">
                <Markdown text={assignment.text} />
              </Fold>
            )}
          </div>
        </div>
        <TaskStage key={shown} />
      </main>
      <NoticeBar key={shown} />
      {dialog === "hand-in" && <HandInDialog course={course} onClose={close} />}
      {dialog === "leave" && <SignOutDialog course={course} onLeave={onLeave} onClose={close} />}
    </LabContext.Provider>
  );
}
