import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { Markdown } from "../../ui/markdown.tsx";
import { LONGEST_TEXT } from "../assignment-file.ts";

interface TextFieldProps {
  label: string;
  text: string;
  /** The text as students will read it, if that is not the same. */
  preview?: string;
  onChange(text: string): void;
}

export function MarkdownField({ label, text, preview = text, onChange }: TextFieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="stack">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        rows={3}
        maxLength={LONGEST_TEXT}
        placeholder="Markdown, with $mathematics$"
        value={text}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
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
