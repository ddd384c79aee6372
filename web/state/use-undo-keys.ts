import { useWindowEvent } from "../ui/use-window-event.ts";
import { useLab } from "./lab.ts";

export function useUndoKeys(): void {
  const { address } = useLab();
  useWindowEvent("keydown", (event) => {
    // A text box has an undo of its own.
    if (!(event.ctrlKey || event.metaKey) || (event.target as Element).matches("[type=text], textarea")) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) address.redo();
    else address.undo();
  });
}
