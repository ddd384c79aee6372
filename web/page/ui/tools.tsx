import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "./icon.tsx";

/** A panel's icon buttons, folded behind one. They stay mounted, as a dialog of theirs can be opened from elsewhere. */
export function Tools({ of, children }: { of: string; children: ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class={isOpen ? "tools is-open" : "tools"}>
      <IconButton icon="more" label={`Tools for the ${of}`} expanded={isOpen} onClick={() => setOpen(!isOpen)} />
      <div>{children}</div>
    </div>
  );
}
