import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

/** Content that unfolds on demand, and costs nothing until then. */
export function Fold({ summary, children }: { summary: ComponentChildren; children: ComponentChildren }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}
