import type { JSX, RefObject } from "preact";
import { documentText, holdsCourseWork, holdsExperiment } from "../lab/links/file.ts";
import { useLab } from "./state/lab.ts";
import { useWindowEvent } from "./ui/use-window-event.ts";

interface FileOpenerProps {
  /** A click on it asks for a file. */
  chooser: RefObject<HTMLInputElement | null>;
  onFile(): void;
}

/** Opens a file that is chosen or dropped on the page, as whatever it holds. */
export function FileOpener({ chooser, onFile }: FileOpenerProps): JSX.Element {
  const lab = useLab();
  const open = async (file?: File): Promise<void> => {
    if (!file) return;
    onFile();
    if (await holdsCourseWork(file)) await (await import("./course/open-file.ts")).openCourseFile(lab, file);
    else if (await holdsExperiment(file)) await lab.load(documentText(file));
    else lab.tableRequest.value = { missing: lab.tableRequest.value?.missing, file };
  };
  useWindowEvent("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    void open(file);
  });
  return (
    <input
      ref={chooser}
      type="file"
      hidden
      onChange={({ currentTarget }) => {
        void open(currentTarget.files?.[0]);
        currentTarget.value = "";
      }}
    />
  );
}
