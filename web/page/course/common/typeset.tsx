import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Core } from "../../../lab/workers/core.ts";
import { Typeset } from "../../controls/text-editor.tsx";
import { Scroller } from "../../ui/scroller.tsx";

interface TypesetTextProps {
  core: Core;
  text: string;
  label: string;
  isProblem?: boolean;
}

/** A rule or a problem as a paper would print it. Nothing, if it cannot be read. */
export function TypesetText({ core, text, label, isProblem = false }: TypesetTextProps): JSX.Element | null {
  const { lines, error } = useMemo(() => core.api.readText(text, isProblem), [text]);
  if (error || lines.length === 0) return null;
  return (
    <Scroller label={label} class="typeset-text">
      <Typeset lines={lines} />
    </Scroller>
  );
}
