// Answers besides the one in force: rivals from another computer or tab, and those that a merge has replaced.
import type { JSX } from "preact";
import type { Task } from "../../../lab/course/assignment.ts";
import { answerText } from "../../../lab/course/choices.ts";
import { answerTo } from "../../../lab/course/submission.ts";
import { contentOf, earlierOf, rivalsOf, scoredPart, type Version } from "../../../lab/course/versions.ts";
import { settingsText } from "../../../lab/course/wording.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Fold } from "../../ui/fold.tsx";
import type { Course } from "./standing.ts";
import type { Answers } from "./work.ts";

export function timeText(at = ""): string {
  const time = new Date(at);
  return Number.isNaN(time.getTime())
    ? "at an unknown time"
    : time.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

interface OfTask {
  course: Course;
  task: Task;
}

const rivalsIn = ({ course, task }: OfTask): Version[] => rivalsOf(course.work.versionsOf(task.id), scoredPart(task));

export const hasConflict = (course: Course, task: Task): boolean => rivalsIn({ course, task }).length > 1;

function OneVersion({ course, task, version, action }: OfTask & { version: Version; action: string }): JSX.Element {
  const { settings, text } = version.answer;
  return (
    <div class="version">
      <span class="hint">
        <b>From {version.isFromFile ? "a submission" : "this browser"}</b>
        <br />
        Saved {timeText(version.at)}
      </span>
      <button type="button" class="small" onClick={() => course.work.bringBack(task.id, version)}>
        {action}
      </button>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long answer scrolls */}
      <p tabIndex={0}>
        {settings ? settingsText(course.pool.core.catalog, task.experiment, settings) : answerText(task, text)}
      </p>
    </div>
  );
}

export function Conflict({ course, task }: OfTask): JSX.Element | null {
  if (!hasConflict(course, task)) return null;
  return (
    <section class="stack conflict" aria-label={`Answers to ${task.title}`}>
      <p>
        <b>You answered this in more than one place.</b> The first answer counts until you choose. The others will stay
        under “Earlier answers”.
      </p>
      {rivalsIn({ course, task }).map((version, at) => (
        <OneVersion key={at} {...{ course, task, version }} action={at === 0 ? "Keep this one" : "Use this one"} />
      ))}
    </section>
  );
}

export function EarlierAnswers({ course, task }: OfTask): JSX.Element | null {
  const earlier = earlierOf(course.work.versionsOf(task.id), scoredPart(task));
  if (earlier.length === 0) return null;
  return (
    <Fold summary={`Earlier answers (${earlier.length})`}>
      {earlier.map((version) => (
        <OneVersion
          key={contentOf(version.answer, version.part)}
          {...{ course, task, version }}
          action="Bring it back"
        />
      ))}
    </Fold>
  );
}

/** The answers that were merged. */
export interface Merge {
  here: Answers;
  opened: Answers;
}

const scored = (answers: Answers, task: Task): string => contentOf(answerTo({ answers }, task.id), scoredPart(task));

/** False if the browser had nothing to add to the submission, or to lose by it. */
export const isWorthTelling = ({ here, opened }: Merge, tasks: Task[]): boolean =>
  tasks.some((task) => !["", scored(opened, task)].includes(scored(here, task)));

function outcomeOf({ course, task }: OfTask, merge: Merge): string {
  const [now, here, opened] = [course.work.answers.value, merge.here, merge.opened].map((one) => scored(one, task));
  if (here === opened) return here ? "the same in both" : "no answer yet";
  const [source, other] = now === opened ? ["the submission", here] : ["this browser", opened];
  return `from ${source}${other ? "; the other is under “Earlier answers”" : ""}`;
}

export function MergeDialog({
  course,
  merge,
  onClose,
}: {
  course: Course;
  merge: Merge;
  onClose(): void;
}): JSX.Element {
  return (
    <Dialog title="Your answers are merged" onClose={onClose}>
      <ol class="numbered">
        {course.assignment.tasks.map((task) => (
          <li key={task.id}>
            <b>{task.title}</b>:{" "}
            {hasConflict(course, task) ? <Conflict {...{ course, task }} /> : `${outcomeOf({ course, task }, merge)}.`}
          </li>
        ))}
      </ol>
      <p>
        <button type="button" class="primary" onClick={onClose}>
          Go on working
        </button>
      </p>
    </Dialog>
  );
}
