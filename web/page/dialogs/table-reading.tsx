// How a table's file was read, as controls that change it.
import type { JSX } from "preact";
import type { Reading } from "../../lab/document/document.ts";
import { textOf } from "../../lab/tables/file-text.ts";
import type { ReadTable } from "../../lab/tables/parse.ts";
import { faultOf, marksIn, SEPARATOR_NAMES } from "../../lab/tables/reading.ts";
import { BoxField, SelectField } from "../controls/fields.tsx";
import { useJob } from "../state/use-job.ts";
import { Fold } from "../ui/fold.tsx";
import { Scroller } from "../ui/scroller.tsx";

const FIRST_LINES = 12;
const LAST_LINES = 5;
const LONGEST_SHOWN = 200;
/** Of a larger file only the first lines are shown. */
const MOST_BYTES_SHOWN = 5e6;

function FileLines({ file, encoding }: { file: Blob; encoding?: string }): JSX.Element {
  const { value: shown } = useJob(`lines in ${encoding}`, async () => {
    const text = textOf(await file.slice(0, MOST_BYTES_SHOWN).arrayBuffer(), encoding);
    const lines = text.trimEnd().split(/\r\r?\n|\r|\n/);
    const numbered = (from: number, to?: number): string[] =>
      lines.slice(from, to).map((line, at) => `${String(from + at + 1).padStart(5)} │ ${line.slice(0, LONGEST_SHOWN)}`);
    const last = file.size > MOST_BYTES_SHOWN ? lines.length : Math.max(FIRST_LINES, lines.length - LAST_LINES);
    return [...numbered(0, FIRST_LINES), ...(last > FIRST_LINES ? ["    ⋮"] : []), ...numbered(last)].join("\n");
  });
  return (
    <Scroller label="The file's lines">
      <pre>{shown}</pre>
    </Scroller>
  );
}

interface ReadingProps {
  file: Blob;
  reading: Reading;
  /** Absent while the file cannot be read. */
  found?: ReadTable["found"];
  onChange(reading: Reading): void;
}

export function TableReading({ file, reading, found, onChange }: ReadingProps): JSX.Element {
  const choose = (choice: keyof Reading, label: string, value: unknown): string | undefined => {
    const fault = faultOf(choice, value);
    if (fault) return `${label} ${fault}`;
    const { [choice]: _, ...others } = reading;
    onChange(value === undefined ? others : { ...others, [choice]: value });
    return undefined;
  };
  const list = (choice: "separator" | "decimal", label: string, names: string[]): JSX.Element => (
    <SelectField
      label={label}
      value={reading[choice] ?? ""}
      choices={[
        { name: "", title: found && !reading[choice] ? `${found[choice]} (auto)` : "automatic" },
        ...names.map((name) => ({ name, title: name })),
      ]}
      onChange={(name) => choose(choice, label, name || undefined)}
    />
  );
  const box = (choice: keyof Reading, label: string, text: string, read: (typed: string) => unknown): JSX.Element => (
    <BoxField wide label={label} text={text} onEnter={(typed) => choose(choice, label, read(typed.trim()))} />
  );
  const orAbsent = (typed: string): string | undefined => typed || undefined;
  const header = reading.header ?? found?.header;
  return (
    <>
      <div class="table-reading">
        {list("separator", "Separator", SEPARATOR_NAMES)}
        {list("decimal", "Decimal mark", ["point", "comma"])}
        {box("header", "Header line", header === 0 ? "none" : String(header ?? ""), (typed) =>
          /^no(ne)?$/i.test(typed) ? 0 : typed ? Number(typed) : undefined,
        )}
        {box("missing", "Missing marks", (reading.missing ?? found?.missing ?? []).join(", "), marksIn)}
        {box("skip", "Lines to leave out", reading.skip ?? "", orAbsent)}
        {box("keep", "Lines to keep", reading.keep ?? "", orAbsent)}
        {box("encoding", "Encoding", reading.encoding ?? "utf-8", orAbsent)}
      </div>
      <Fold summary="Show the file's lines, and help with these choices">
        <p class="hint">
          The header line is a number, or "none". Lists have commas, and lines may be ranges, as in 2, 40-42. Lines to
          keep are read though they look like comments or totals. Other encodings are windows-1252 and utf-16, for
          example.
        </p>
        <FileLines file={file} encoding={reading.encoding} />
      </Fold>
    </>
  );
}
