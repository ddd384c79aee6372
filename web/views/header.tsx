import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import icon from "../icon.svg?no-inline";
import { documentText, fileOf, holdsCourseWork, holdsExperiment } from "../share/file.ts";
import { useLab } from "../state/lab.ts";
import { download } from "../ui/download.ts";
import { IconButton } from "../ui/icon.tsx";
import { exportChart } from "./export-button.tsx";

export type HeaderDialog = "examples" | "lessons" | "assignments" | "share";

export function Header({ onOpen }: { onOpen(dialog: HeaderDialog): void }): JSX.Element {
  const lab = useLab();
  const { address } = lab;
  const chooser = useRef<HTMLInputElement>(null);
  const open = async (file?: File): Promise<void> => {
    if (!file) return;
    if (await holdsCourseWork(file)) await (await import("../course/open-file.ts")).openCourseFile(lab, file);
    else if (await holdsExperiment(file)) await lab.load(documentText(file));
    else lab.tableRequest.value = { missing: lab.tableRequest.value?.missing, file };
  };

  useEffect(() => {
    const listening = new AbortController();
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void =>
      addEventListener(type, listener, listening);
    on("keydown", (event) => {
      const key = event.key.toLowerCase();
      // A text box has an undo of its own.
      if (
        !(event.ctrlKey || event.metaKey) ||
        !["z", "y"].includes(key) ||
        (event.target as Element).matches("[type=text], textarea")
      )
        return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) address.redo();
      else address.undo();
    });
    on("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    on("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (file) event.preventDefault();
      open(file);
    });
    return () => listening.abort();
  }, []);

  return (
    <header class="top">
      <h1>
        <img src={icon} alt="" width={24} height={24} />
        <span>Hamiltonian Descent Lab</span>
      </h1>
      <button type="button" onClick={() => onOpen("examples")}>
        Examples
      </button>
      <button type="button" onClick={() => onOpen("lessons")}>
        Lessons
      </button>
      <button type="button" onClick={() => onOpen("assignments")}>
        Assignments
      </button>
      <span class="spacer" />
      <IconButton icon="undo" label="Undo" disabled={!address.canUndo.value} onClick={() => address.undo()} />
      <IconButton icon="redo" label="Redo" disabled={!address.canRedo.value} onClick={() => address.redo()} />
      <IconButton icon="open" label="Open an experiment or a table" onClick={() => chooser.current?.click()} />
      <IconButton
        icon="save"
        label="Save as a file"
        onClick={() => download(fileOf(lab.pool.data.attach(lab.experiment.value)))}
      />
      <button type="button" title="Export" onClick={() => exportChart("convergence")}>
        Export
      </button>
      <button type="button" class="primary" onClick={() => onOpen("share")}>
        Share
      </button>
      <input
        ref={chooser}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          open(currentTarget.files?.[0]);
          currentTarget.value = "";
        }}
      />
    </header>
  );
}
