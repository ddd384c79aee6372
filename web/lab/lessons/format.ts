// Reads a lesson's Markdown file. See docs/teach/lessons.md.
import type { Tokens } from "marked";
import { Refusal } from "../document/document.ts";
import { markdownTokens, type TextToken } from "../document/markdown-tokens.ts";
import { parseNumber, TypingError } from "../document/typed-numbers.ts";

/** Its texts are Markdown with claims in it. */
export interface Step {
  /** The lesson's name and the step's number from 1, as in its link. */
  id: string;
  title: string;
  /** The experiment's document, before the move. */
  text: string;
  setting: string;
  question: string;
  choices: string[];
  answer: number;
  /** A number's new value, or a rule's new text. */
  move: { path: string; to: number | string };
  explanation: string;
}

export interface Lesson {
  file: string;
  title: string;
  summary: string;
  steps: Step[];
}

const FILE_NAME = /^\d+-([a-z][a-z\d-]*)\.md$/;

const isBlock = (token: TextToken, language: string): token is Tokens.Code =>
  token.type === "code" && token.lang === language;

const proseOf = (tokens: TextToken[]): string =>
  tokens
    .filter((token) => !isBlock(token, "json"))
    .map(({ raw }) => raw.trim())
    .join("\n\n");

function need<T>(value: T, problem: string): NonNullable<T> {
  if (!value) throw new Refusal(problem);
  return value;
}

/** Puts the place before the message of whatever is refused. */
function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof SyntaxError || error instanceof TypingError)) throw error;
    throw new Refusal(`${place}: ${error.message}`);
  }
}

function fieldsIn(tokens: TextToken[]): { view?: object } {
  const [block, second] = tokens.filter((token) => isBlock(token, "json"));
  need(!second, "experiment: there is more than one json block.");
  return within("experiment", () => {
    const fields = JSON.parse(block?.text ?? "{}");
    need(fields?.constructor === Object, "must be an object.");
    return fields;
  });
}

function readMove(line: string): Step["move"] {
  const [, rule, text] = /^(methods\.\d+\.text) to *\n(.+)$/s.exec(line.trim()) ?? [];
  if (rule && text) return { path: rule, to: text };
  const [, path = "", to = ""] = need(/^(\S+) to (\S+)$/.exec(line.trim()), 'must read like "steps to 100".');
  return { path, to: parseNumber(to) };
}

function readStep([heading, ...tokens]: TextToken[], id: string, lessonTitle: string, shared: object): Step {
  const title = need((heading as Tokens.Heading).text, "title: is empty.");
  const choicesAt = tokens.findIndex((token) => token.type === "list" && token.items.every(({ task }) => task));
  const { items } = need(tokens[choicesAt] as Tokens.List, 'choices: must be a list of "- [ ]" and "- [x]" items.');
  need(items.length >= 2, "choices: there must be at least two.");
  need(items.filter(({ checked }) => checked).length === 1, "choices: exactly one must be marked [x].");
  const question = tokens[choicesAt - 1];
  need(question?.type === "paragraph", "question: a paragraph must come just before the choices.");
  const move = tokens[choicesAt + 1];
  if (!move || !isBlock(move, "move")) throw new Refusal("move: a move block must come just after the choices.");
  const fields = { ...shared, ...fieldsIn(tokens) };
  return {
    id,
    title,
    text: JSON.stringify({ title: `${lessonTitle}: ${title}`, ...fields, view: { ...fields.view, lesson: id } }),
    setting: proseOf(tokens.slice(0, choicesAt - 1)),
    question: proseOf([question as TextToken]),
    choices: items.map(({ text }) => text),
    answer: items.findIndex(({ checked }) => checked),
    move: within("move", () => readMove(move.text)),
    explanation: need(proseOf(tokens.slice(choicesAt + 2)), "explanation: some text must follow the move."),
  };
}

/** Throws a Refusal that names the file, the step and the field. */
export function readLesson(file: string, source: string): Lesson {
  return within(file, () => {
    const [, name] = need(FILE_NAME.exec(file), "name: must be like 7-my-lesson.md, in lower case.");
    const sections: TextToken[][] = [[]];
    for (const token of markdownTokens(source.replace(/^\uFEFF/, ""))) {
      if (token.type === "heading" && token.depth === 2) sections.push([]);
      if (token.type !== "space") sections.at(-1)?.push(token);
    }
    const [[heading, ...head] = [], ...steps] = sections;
    if (heading?.type !== "heading") throw new Refusal('title: the file must begin with "# " and a title.');
    need(steps.length, 'steps: there must be at least one, under a "## " heading.');
    const shared = fieldsIn(head);
    return {
      file,
      title: heading.text,
      summary: need(proseOf(head), "summary: a sentence must follow the title."),
      steps: steps.map((tokens, at) =>
        within(`step ${at + 1}`, () => readStep(tokens, `${name}-${at + 1}`, heading.text, shared)),
      ),
    };
  });
}
