// The editor of a rule or a problem. It brings CodeMirror and the typesetter, so import it only through `lazy`.
import "./text-editor.css";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  describeFault,
  type Fault,
  faultIn,
  type Genre,
  type TextReading,
  type Word,
} from "../../lab/document/texts.ts";
import { useLab } from "../state/lab.ts";
import { linkButton } from "../ui/link-button.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { Tex } from "../ui/tex.tsx";
import { CodeMirror } from "./code-mirror.ts";

/** More than this would hold up the typing. */
const [MOST_TYPESET_LINES, LONGEST_TYPESET_LINE, MOST_REMARKS] = [100, 2000, 3];

/** Texts that could not be used, from editors that were closed, by the text that was in force. */
const unfinished = new Map<string, string>();

export interface TextEditorProps {
  genre: Genre;
  label: string;
  /** The text in force. */
  text: string;
  /** Gets each typed text that can be read. If it returns a refusal, that is shown, and `text` stays in force. */
  onChange(text: string, reading: TextReading): string | undefined;
  /** Names that have a value from elsewhere, such as a problem's constants in a rule. */
  given?: string[];
  takesFocus?: boolean;
}

function ownWordsOf({ assigned, parameters }: TextReading, given: string[], vocabulary: Word[]): Word[] {
  const helps = new Map([
    ...parameters.map((name) => [name, "A parameter, which has a slider."] as const),
    ...given.map((name) => [name, "A constant of the problem."] as const),
    ...assigned.map((name) => [name, "A value that this text assigns."] as const),
  ]);
  for (const { name } of vocabulary) helps.delete(name);
  return [...helps].map(([name, help]) => ({ name, help, kind: "given", arguments: "" }));
}

export function Typeset({ lines }: Pick<TextReading, "lines">): JSX.Element {
  return (
    <>
      {lines.slice(0, MOST_TYPESET_LINES).map(({ tex, depth }, at) => (
        <div key={at} style={{ marginLeft: `${1.2 * depth}em` }}>
          <Tex tex={tex.length > LONGEST_TYPESET_LINE ? "\\dots" : tex} />
        </div>
      ))}
      {lines.length > MOST_TYPESET_LINES && <p class="hint">The remaining lines are not typeset.</p>}
    </>
  );
}

export function TextEditor(props: TextEditorProps): JSX.Element {
  const { genre, label, text, takesFocus } = props;
  const { api } = useLab().pool.core;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeMirror | undefined>(undefined);
  const [draft, setDraft] = useState<{ text: string; fault: Fault }>();
  const reading = useMemo(() => api.readText(text, genre === "problem"), [text]);
  const latest = useRef({ ...props, reading, draft });
  latest.current = { ...props, reading, draft };
  /** The last text that this editor put in force. */
  const own = useRef(text);

  const offer = (typed: string): void => {
    const read = api.readText(typed, genre === "problem");
    const refusal = read.error ? undefined : latest.current.onChange(typed, read);
    const fault = read.error ?? (refusal ? faultIn(typed, refusal) : undefined);
    if (!fault) own.current = typed;
    setDraft(fault && { text: typed, fault });
  };
  const showInForce = (): void => {
    own.current = text;
    editor.current?.show(text);
    setDraft(undefined);
  };

  // With the focus in the editor, Ctrl+Z brings the draft back.
  const dropDraft = (): void => {
    showInForce();
    editor.current?.focus();
  };

  useLayoutEffect(() => {
    const element = host.current as HTMLElement;
    const vocabulary = api.vocabulary(genre === "problem");
    const left = unfinished.get(text);
    unfinished.delete(text);
    editor.current = new CodeMirror(element, {
      text: left ?? text,
      label,
      vocabulary,
      ownWords: () => ownWordsOf(latest.current.reading, latest.current.given ?? [], vocabulary),
      onType(typed) {
        // CodeMirror handles some keys itself, and these belong to the same gesture as the others.
        element.dispatchEvent(new Event("input"));
        offer(typed);
      },
    });
    if (left !== undefined) offer(left);
    if (takesFocus) editor.current.focus();
    return () => {
      if (latest.current.draft) unfinished.set(latest.current.text, latest.current.draft.text);
      editor.current?.destroy();
    };
  }, []);
  // Undo, a link or another control has replaced the text.
  useLayoutEffect(() => void (text === own.current || showInForce()), [text]);
  const remarks = draft ? [] : reading.remarks.slice(0, MOST_REMARKS);
  useLayoutEffect(() => editor.current?.underline(draft?.fault, remarks), [draft, reading]);

  return (
    <div class="text-editor">
      <div class="stack">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: the text box is inside */}
        <div
          ref={host}
          class={draft ? "code-box is-invalid" : "code-box"}
          data-live
          // The page's own shortcuts are not for typing.
          onKeyDown={(event) => event.stopPropagation()}
          // What refused the text may have changed since.
          onFocusIn={() => draft && offer(draft.text)}
        />
        {draft && (
          <div>
            <p class="problem" role="alert">
              {describeFault(draft.text, draft.fault)}
            </p>
            <p class="hint">The last text that ran stays in force. {linkButton("Go back to it", dropDraft)}</p>
          </div>
        )}
        {remarks.map((remark) => (
          <p key={remark.position} class="hint" role="note">
            {describeFault(text, remark)}
          </p>
        ))}
      </div>
      <Scroller label={`${label}, typeset`} class={draft ? "typeset-text is-stale" : "typeset-text"}>
        <Typeset lines={reading.lines} />
      </Scroller>
    </div>
  );
}
