// The options that say how the file of `--data` is read.
import { InvalidArgumentError, Option } from "commander";
import type { Reading } from "../lab/document/document.ts";
import {
  type Answer,
  CHOICES,
  faultOf,
  marksIn,
  type Question,
  separatorName,
  withAnswer,
} from "../lab/tables/reading.ts";

export type TableOptions = Omit<Reading, "header"> & { header?: number | false };

function option(choice: keyof Reading, value: string, help: string, read: (text: string) => unknown = String): Option {
  return new Option(`--${choice} <${value}>`, `for --data: ${help}`).argParser((text, before) => {
    const fault = faultOf(choice, read(text));
    if (fault) throw new InvalidArgumentError(`It ${fault}`);
    // A list may be given in parts.
    return withAnswer({ [choice]: before }, { title: "", choice: { [choice]: read(text) } })[choice];
  });
}

export const tableOptions = (): Option[] => [
  option("separator", "name", "comma, semicolon, tab, bar or spaces", (text) => separatorName(text) ?? text),
  option("decimal", "mark", "point or comma", (text) => (text === "." ? "point" : text === "," ? "comma" : text)),
  option("header", "line", "the line that names the columns", (text) => (/^\d+$/.test(text) ? Number(text) : text)),
  new Option("--no-header", "for --data: no line names the columns"),
  option("missing", "marks", 'what stands for a missing value, such as "?,-999"; "" for empty cells alone', marksIn),
  option("skip", "lines", "lines to leave out, such as 2,40-42"),
  option("keep", "lines", "lines to read though they look like comments or totals"),
  option("encoding", "label", "such as windows-1252 or utf-16 (default: utf-8)"),
];

export function readingIn(options: TableOptions): Reading {
  const given = CHOICES.filter((choice) => options[choice] !== undefined);
  return Object.fromEntries(given.map((choice) => [choice, options[choice] === false ? 0 : options[choice]]));
}

function optionsFor({ title, choice }: Answer): string {
  const options = Object.entries(choice).map(
    ([name, value]) =>
      `--${name} ${/^\w[\w,-]*$/.test(String(value)) ? value : `'${String(value).replaceAll("'", "'\\''")}'`}`,
  );
  return `${options.join(" ")} (${title})`;
}

export const askedWithOptions = ({ message, answers }: Question): string =>
  `${message} Answer with ${answers.map(optionsFor).join(" or ")}.`;
