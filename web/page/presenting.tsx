import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { presenting } from "./ui/theme.ts";
import { useWindowEvent } from "./ui/use-window-event.ts";
import "./style/presenting.css";

/** While presenting, the charts have the screen, and this button brings the controls back. */
export function Presenting(): JSX.Element {
  const [withControls, setWithControls] = useState(false);
  useWindowEvent("keydown", ({ key, target }) => {
    // There, Escape already means something.
    if (key === "Escape" && !(target as Element).closest("dialog, [type=text], textarea")) presenting.value = false;
  });
  return (
    <button
      type="button"
      class="show-controls"
      aria-expanded={withControls}
      onClick={() => setWithControls(!withControls)}
    >
      Controls
    </button>
  );
}
