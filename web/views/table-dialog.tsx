import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../controls/fields.tsx";
import type { Table } from "../data/table.ts";
import { causeOf } from "../engine/breakdown.ts";
import { type DataReference, type Kinded, Refusal } from "../engine/document.ts";
import { useLab } from "../state/lab.ts";
import type { TableRequest } from "../state/tables.ts";
import { Dialog } from "../ui/dialog.tsx";
import { TableColumns } from "./table-columns.tsx";

interface Read {
  objective: Kinded;
  notes: string[];
}

export function TableDialog({ request: { file, present, missing } }: { request: TableRequest }): JSX.Element {
  const lab = useLab();
  const [read, setRead] = useState<Read | undefined>(present && { objective: present, notes: [] });
  const [state, setState] = useState<{ isReading?: boolean; problem?: string }>({});
  const close = (): void => void Object.assign(lab.tableRequest, { value: undefined });

  // A file that is still being read counts for nothing once another is chosen, or the dialog is closed.
  const latest = useRef<Blob>(null);
  useLayoutEffect(() => () => void Object.assign(latest, { current: null }), []);
  const take = async (source: Blob): Promise<void> => {
    latest.current = source;
    setRead(undefined);
    setState({ isReading: true });
    try {
      const { table, notes } = await lab.pool.readTable(source);
      const data = await lab.pool.data.add(table);
      if (latest.current !== source) return;
      if (missing && data.digest !== missing.reference.digest)
        throw new Refusal("That is not the table that this experiment was made with.");
      setState({});
      if (!missing) return setRead({ objective: { kind: "regression", data }, notes });
      close();
      await lab.load(missing.text);
    } catch (error) {
      if (latest.current !== source) return;
      setState({
        problem: error instanceof Refusal ? error.message : `The table could not be read (${causeOf(error)}).`,
      });
    }
  };
  useEffect(() => void (file && take(file)), [file]);

  const paste = (event: ClipboardEvent): void => {
    event.preventDefault();
    void take(event.clipboardData?.files[0] ?? new Blob([event.clipboardData?.getData("text") ?? ""]));
  };
  const table = read && (lab.pool.data.tableOf(read.objective.data as DataReference) as Table);
  const columns = Array.isArray(missing?.reference.columns)
    ? ` Its columns are ${missing.reference.columns.slice(0, 12).join(", ")}.`
    : "";
  return (
    <Dialog
      wide={read !== undefined}
      title={missing ? "This experiment needs its table" : present ? "Target and features" : "Your own table"}
      onClose={close}
    >
      {missing && <p>The link leaves out the data that it was made with. Open the same file here.{columns}</p>}
      {!present && (
        <div class="options">
          <input
            type="file"
            aria-label="Choose a table"
            onChange={({ currentTarget }) => currentTarget.files?.[0] && take(currentTarget.files[0])}
          />
          <input type="text" aria-label="Paste a table" placeholder="or paste it here" value="" onPaste={paste} />
          <p class="hint">
            CSV or TSV; you can also drop it on the page. <b>It never leaves your browser.</b>
          </p>
        </div>
      )}
      {state.isReading && <progress aria-label="Reading the table" />}
      <Problem text={state.problem} />
      {read && table && <TableColumns table={table} {...read} onDone={close} />}
    </Dialog>
  );
}
