import { useWindowEvent } from "../ui/use-window-event.ts";
import { useLab } from "./lab.ts";

export function useUndoKeys(): void {
  const { address } = useLab();
  useWindowEvent("keydown", (event) => {
    // Text that is still being typed has the browser's own undo.
    const isTyping = (event.target as Element).matches("[type=text]:not([data-entered]), textarea");
    if (!(event.ctrlKey || event.metaKey) || isTyping) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) address.redo();
    else address.undo();
  });
}
