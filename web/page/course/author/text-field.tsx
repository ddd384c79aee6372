import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { LONGEST_TEXT } from "../../../lab/course/assignment-file.ts";
import type { Control } from "../../../lab/course/settings.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { Adder } from "./path-lists.tsx";

interface TextFieldProps {
  label: string;
  text: string;
  /** The text as students will read it, if that is not the same. */
  preview?: string;
  /** What the text can take from its task. */
  placeholders?: Control[];
  onChange(text: string): void;
}

export function MarkdownField({ label, text, preview = text, placeholders, onChange }: TextFieldProps): JSX.Element {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const insert = (name: string): void => {
    const area = box.current as HTMLTextAreaElement;
    area.setRangeText(`{{${name}}}`, area.selectionStart, area.selectionEnd, "end");
    area.focus();
    onChange(area.value);
  };
  return (
    <div class="stack">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        ref={box}
        rows={3}
        maxLength={LONGEST_TEXT}
        placeholder="Markdown, with $mathematics$"
        value={text}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
      {placeholders && <Adder label="Insert a value from the task" controls={placeholders} onAdd={insert} />}
      {/[$*_`#{[|]/.test(text) && (
        <div class="preview-text">
          <Markdown text={preview} />
        </div>
      )}
    </div>
  );
}

export function TitleField({ label, text, onChange }: TextFieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field wide">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        maxLength={200}
        value={text}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </div>
  );
}
