// The assignment editor: a panel beside the lab, which stays live, so that a task can be tried as it is written.
import "../common/course.css";
import "./author.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  type Allowed,
  type Assignment,
  type Task,
  TOOLS,
  type Tool,
  totalPoints,
} from "../../../lab/course/assignment.ts";
import { MOST_TASKS, portableAssignment, readAssignment } from "../../../lab/course/assignment-file.ts";
import { writtenOut } from "../../../lab/course/task-text.ts";
import { upgraded } from "../../../lab/course/upgrade.ts";
import { pointsText } from "../../../lab/course/wording.ts";
import { Refusal } from "../../../lab/document/document.ts";
import { CheckField, Problem } from "../../controls/fields.tsx";
import { useLab } from "../../state/lab.ts";
import { useJob } from "../../state/use-job.ts";
import { focusNeighbour } from "../../ui/focus.ts";
import { Fold } from "../../ui/fold.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { askToPersist } from "../../ui/persist.ts";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { type Draft, keepEdit, keptDrafts, randomName } from "../common/drafts.ts";
import { sidePanel } from "../common/side-panel.ts";
import { isCopyInFile, saveInstructorsCopy } from "./filed.ts";
import { HandOutDialog } from "./hand-out.tsx";
import { IdField } from "./id-field.tsx";
import { besideDesign, newTask, PRESETS, type Preset, portableTask } from "./presets.ts";
import { plainProblem } from "./problems.ts";
import { TaskEditor } from "./task-editor.tsx";
import { MarkdownField, TitleField } from "./text-field.tsx";

const TOOL_LABELS: Record<Tool, string> = {
  tuning: "Tuning",
  sweeps: "Sweeps",
  suggestion: "The suggested kinetic energy",
  matched: "The matched kinetic energy",
};

const toggled = <T,>(list: T[], item: T, on: boolean): T[] =>
  on ? [...list, item] : list.filter((other) => other !== item);

function AllowedFields({ allow, onChange }: { allow: Allowed; onChange(allow: Allowed): void }): JSX.Element {
  const { catalog } = useLab();
  const kinds = (
    field: "methods" | "kinetics",
    heading: string,
    all: { name: string; title: string }[],
  ): JSX.Element => {
    const chosen = allow[field] ?? all.map(({ name }) => name);
    return (
      <fieldset class="pair">
        <legend>{heading}</legend>
        {all.map(({ name, title }) => (
          <CheckField
            key={name}
            label={title}
            checked={chosen.includes(name)}
            onChange={(on) => onChange({ ...allow, [field]: toggled(chosen, name, on) })}
          />
        ))}
      </fieldset>
    );
  };
  return (
    <Fold summary="What students may use">
      <fieldset class="pair">
        <legend>Tools</legend>
        {TOOLS.map((tool) => (
          <CheckField
            key={tool}
            label={TOOL_LABELS[tool]}
            checked={allow.tools.includes(tool)}
            onChange={(on) => onChange({ ...allow, tools: toggled(allow.tools, tool, on) })}
          />
        ))}
      </fieldset>
      {kinds(
        "kinetics",
        "Kinetic energies allowed where a task lets students choose",
        catalog.kinetic.filter(({ name }) => name !== "matched"),
      )}
      {kinds(
        "methods",
        "Methods allowed where a task lets students choose",
        catalog.method.filter(({ name }) => name !== "rule"),
      )}
    </Fold>
  );
}

interface TasksProps {
  assignment: Assignment;
  /** Whether students may have the tasks, which must then stay as they are. */
  mayBeOut: { current: boolean };
  onChange(tasks: Task[]): undefined;
}

function Tasks({ assignment, mayBeOut, onChange }: TasksProps): JSX.Element {
  const { tasks } = assignment;
  const lab = useLab();
  const [openId, setOpenId] = useState(tasks.length === 1 ? tasks[0]?.id : undefined);
  const [removed, setRemoved] = useState<{ task: Task; at: number }>();
  const add = (preset: Preset): void => {
    const task = portableTask(lab, newTask(lab, preset, removed ? [...tasks, removed.task] : tasks));
    const others =
      preset === "kinetic" && !mayBeOut.current ? tasks.map((other) => besideDesign(lab, other, task)) : tasks;
    const remade = others.filter((other) => !tasks.includes(other)).map(({ title }) => `“${title}”`);
    if (remade.length > 0)
      lab.say(`The kinetic energy was taken out of ${remade.join(" and ")}, where students could have copied it.`);
    onChange([...others, task]);
    setOpenId(task.id);
  };
  const hasEnergy = lab.experiment.value.methods.some(({ kinetic }) => kinetic);
  return (
    <>
      <ol class="stack">
        {tasks.map((task, at) => (
          <li key={task.id} class="task-card" aria-label={`Task ${at + 1}`}>
            <div class="task-head">
              <button
                type="button"
                aria-expanded={task.id === openId}
                onClick={() => setOpenId(task.id === openId ? undefined : task.id)}
              >
                <b>
                  {at + 1}. {task.title}
                </b>{" "}
                <small>{pointsText(task.points)}</small>
              </button>
              {at > 0 && (
                <button
                  type="button"
                  class="icon-button"
                  aria-label={`Move task ${at + 1} up`}
                  onClick={() => onChange(tasks.toSpliced(at - 1, 2, task, tasks[at - 1] as Task))}
                >
                  ↑
                </button>
              )}
              <IconButton
                icon="remove"
                label={`Remove task ${at + 1}`}
                onClick={() => {
                  focusNeighbour();
                  setRemoved({ task, at });
                  onChange(tasks.toSpliced(at, 1));
                }}
              />
            </div>
            {task.id === openId && (
              <div class="stack">
                <TaskEditor
                  assignment={assignment}
                  task={task}
                  onChange={(changed) => onChange(tasks.with(at, changed))}
                />
              </div>
            )}
          </li>
        ))}
      </ol>
      {removed && !tasks.some(({ id }) => id === removed.task.id) && (
        <p>
          <button type="button" class="link" onClick={() => onChange(tasks.toSpliced(removed.at, 0, removed.task))}>
            Bring back “{removed.task.title}”
          </button>
        </p>
      )}
      <fieldset class="buttons" disabled={tasks.length >= MOST_TASKS}>
        <legend>Add a task on the lab's present experiment</legend>
        {Object.entries(PRESETS).map(([preset, title]) => (
          <button
            key={preset}
            type="button"
            class="small"
            disabled={preset === "kinetic" && !hasEnergy}
            onClick={() => add(preset as Preset)}
          >
            + {title}
          </button>
        ))}
      </fieldset>
    </>
  );
}

function Editor({ draft, onClose }: { draft: Draft; onClose(): void }): JSX.Element {
  const lab = useLab();
  const { pool, catalog } = lab;
  const [key, setKey] = useState(draft.key);
  const [assignment, setAssignment] = useState(() => upgraded(lab.pool.core, draft.assignment));
  const [handingOut, setHandingOut] = useState<Assignment>();
  const [isKept, setKept] = useState(true);
  const isLosing = useRef(false);
  isLosing.current = !isKept;
  const [writer] = useState(randomName);
  const keep = async (next: Assignment, under = key): Promise<void> => {
    const keptAs = await keepEdit({ key: under, savedAt: Date.now(), writer, assignment: next }, draft);
    setKept(keptAs !== undefined);
    if (keptAs === undefined || keptAs === under) return;
    setKey(keptAs);
    lab.say("Another tab has changed this draft, so you are now editing a copy. Both are under Assignments.");
  };
  const change = (fields: Partial<Assignment>, under = key): undefined => {
    const next = { ...assignment, ...fields };
    setAssignment(next);
    void keep(next, under);
  };
  // A class may have the draft under its present id, and grading that class needs it. So a new id makes a copy.
  const mayBeOut = useRef(false);
  useLayoutEffect(() => {
    void keptDrafts().then((kept) => {
      mayBeOut.current ||= kept.some((other) => other.key === draft.key);
    });
  }, []);
  const changeId = (id: string): void => {
    const under = mayBeOut.current ? randomName() : key;
    if (mayBeOut.current)
      lab.say(`You are now editing a copy. The one with the id “${assignment.id}” stays under Assignments.`);
    mayBeOut.current = false;
    setKey(under);
    change({ id }, under);
  };
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current?.focus(), []);
  useLayoutEffect(askToPersist, []);
  useWindowEvent("beforeunload", (event) => isLosing.current && event.preventDefault());
  const text = JSON.stringify(assignment);
  const read = (): Promise<Assignment | string> =>
    readAssignment(pool, text).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return plainProblem(catalog, assignment, error.message);
    });
  const { value: reading } = useJob(text, read);
  // A file has the draft as it was typed, or as it was checked, with its defaults written out.
  const isFiled =
    isCopyInFile(assignment) || (typeof reading === "object" && isCopyInFile(portableAssignment(pool, reading)));
  const handOut = async (): Promise<void> => {
    void keep(assignment);
    const sound = await read();
    if (typeof sound === "string") return;
    mayBeOut.current = true;
    setHandingOut(sound);
  };
  return (
    <aside class="author" aria-label="Assignment editor" tabIndex={-1} ref={panel}>
      <header>
        <h2>
          Assignment <small>{pointsText(totalPoints(assignment))}</small>
        </h2>
        <IconButton icon="close" label="Close the editor" onClick={onClose} />
      </header>
      <div class="stack">
        <TitleField label="Assignment's title" text={assignment.title} onChange={(title) => change({ title })} />
        <IdField id={assignment.id} draftKey={key} onChange={changeId} />
        <MarkdownField
          label="Introduction"
          text={assignment.text}
          preview={writtenOut(assignment.text, assignment)}
          onChange={(changed) => change({ text: changed })}
        />
        <AllowedFields allow={assignment.allow} onChange={(allow) => change({ allow })} />
        <Tasks assignment={assignment} mayBeOut={mayBeOut} onChange={(tasks) => change({ tasks })} />
        <p class="hint">
          After handing out you can still correct text, points, goals and tolerances. Changing an experiment or a range
          changes the variants, and changing “Asked at” changes the right answer.
        </p>
      </div>
      <footer class="stack">
        <Problem text={typeof reading === "string" ? reading : undefined} />
        {!isKept && <Problem text="This browser cannot keep your draft. Save it as a file before you close it." />}
        {isKept && !isFiled && (
          <p class="hint">This draft is not yet in a file, and a browser may clear what it stores.</p>
        )}
        <p class="buttons">
          <button type="button" class="primary" disabled={typeof reading === "string"} onClick={handOut}>
            Check and hand out
          </button>
          <button type="button" onClick={() => saveInstructorsCopy(assignment)}>
            Save as a file
          </button>
        </p>
      </footer>
      {handingOut && <HandOutDialog assignment={handingOut} onClose={() => setHandingOut(undefined)} />}
    </aside>
  );
}

export function openEditor(draft: Draft): void {
  const close = (): void => {
    sidePanel.value = null;
  };
  // The open editor may have moved on to a copy of this draft, so each opening starts anew.
  sidePanel.value = <Editor key={randomName()} draft={draft} onClose={close} />;
}
