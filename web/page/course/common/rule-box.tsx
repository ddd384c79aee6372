// A box for a rule that is an answer. Unlike the lab's editor, it keeps every text, whether or not that can be read.
import "../../controls/text-editor.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LONGEST_ANSWER } from "../../../lab/course/submission.ts";
import { CodeMirror } from "../../controls/code-mirror.ts";
import { Problem } from "../../controls/fields.tsx";
import { useLab } from "../../state/lab.ts";
import { TypesetText } from "./typeset.tsx";

interface RuleBoxProps {
  label: string;
  text: string;
  /** Names to offer while typing, besides the language's own. */
  given?: string[];
  onChange(text: string): void;
}

export function RuleBox(props: RuleBoxProps): JSX.Element {
  const { label, text } = props;
  const { core } = useLab().pool;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeMirror | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  /** The last text that came from this box. */
  const own = useRef(text);
  const [isTooLong, setTooLong] = useState(false);
  useLayoutEffect(() => {
    editor.current = new CodeMirror(host.current as HTMLElement, {
      text,
      label,
      vocabulary: core.api.vocabulary(false),
      ownWords: () =>
        (latest.current.given ?? []).map((name) => ({
          name,
          help: "The task gives this.",
          kind: "given",
          arguments: "",
        })),
      onType(typed) {
        setTooLong(typed.length > LONGEST_ANSWER);
        if (typed.length > LONGEST_ANSWER) return;
        own.current = typed;
        latest.current.onChange(typed);
      },
    });
    return () => editor.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    if (text !== own.current) editor.current?.show(text);
    own.current = text;
    editor.current?.underline(text.trim() ? core.api.readText(text, false).error : undefined, []);
  }, [text]);
  return (
    <div class="stack">
      <b>{label}</b>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the text box is inside */}
      <div ref={host} class="code-box" onKeyDown={(event) => event.stopPropagation()} />
      {isTooLong && <Problem text={`A rule has at most ${LONGEST_ANSWER} characters, so this text is not saved.`} />}
      <TypesetText {...{ core, text }} label={`${label}, typeset`} />
    </div>
  );
}
