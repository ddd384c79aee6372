import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Caption } from "./caption.tsx";
import { DimensionControl } from "./controls/dimension.tsx";
import { FunctionControl } from "./controls/function.tsx";
import { MethodsControl } from "./controls/methods.tsx";
import { NoiseControl } from "./controls/noise.tsx";
import { RunSettings } from "./controls/run-settings.tsx";
import { FileOpener } from "./file-opener.tsx";
import { Header, type HeaderDialog } from "./header.tsx";
import { isEmbedded } from "./state/embedding.ts";
import { useLab } from "./state/lab.ts";
import { useUndoKeys } from "./state/use-undo-keys.ts";
import { lazy } from "./ui/lazy.tsx";
import { NoticeBar } from "./views/notice.tsx";
import { Stage } from "./views/stage.tsx";

const ExamplesDialog = lazy(async () => (await import("./dialogs/examples.tsx")).ExamplesDialog);
const FigureDialog = lazy(async () => (await import("./dialogs/examples.tsx")).FigureDialog);
const AboutDialog = lazy(async () => (await import("./dialogs/about.tsx")).AboutDialog);
const ShareDialog = lazy(async () => (await import("./dialogs/share.tsx")).ShareDialog);
const FilesDialog = lazy(async () => (await import("./dialogs/files.tsx")).FilesDialog);
const LessonsDialog = lazy(async () => (await import("./lessons/dialog.tsx")).LessonsDialog);
const AssignmentsDialog = lazy(async () => (await import("./course/dialog.tsx")).AssignmentsDialog);
const TableDialog = lazy(async () => (await import("./dialogs/table-dialog.tsx")).TableDialog);

const Embedded = lazy(async () => (await import("./embedded.tsx")).Embedded);

export function App(): JSX.Element {
  return isEmbedded ? <Embedded /> : <WholeLab />;
}

function WholeLab(): JSX.Element {
  const tableRequest = useLab().tableRequest.value;
  const [dialog, setDialog] = useState<HeaderDialog | "figure">();
  const close = (): void => setDialog(undefined);
  const chooser = useRef<HTMLInputElement>(null);
  useUndoKeys();
  return (
    <>
      <Header onOpen={setDialog}>
        <FileOpener chooser={chooser} onFile={close} />
      </Header>
      <main>
        <Stage>
          <Caption onFigure={() => setDialog("figure")} />
        </Stage>
        <div class="controls">
          <div class="in-sight">
            <FunctionControl />
            <DimensionControl />
            <NoiseControl />
          </div>
          <div class="on-demand">
            <MethodsControl />
            <RunSettings />
          </div>
        </div>
      </main>
      <NoticeBar />
      {tableRequest && <TableDialog request={tableRequest} />}
      {dialog === "examples" && <ExamplesDialog onClose={close} onFigure={() => setDialog("figure")} />}
      {dialog === "lessons" && <LessonsDialog onClose={close} />}
      {dialog === "assignments" && <AssignmentsDialog onClose={close} />}
      {dialog === "files" && <FilesDialog onChoose={() => chooser.current?.click()} onClose={close} />}
      {dialog === "about" && <AboutDialog onClose={close} />}
      {dialog === "share" && <ShareDialog onClose={close} />}
      {dialog === "figure" && <FigureDialog onClose={close} />}
    </>
  );
}
