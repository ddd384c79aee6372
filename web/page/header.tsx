import type { ComponentChildren, JSX } from "preact";
import { exportChart } from "./charts/chart-buttons.tsx";
import { useLab } from "./state/lab.ts";
import icon from "./style/icon.svg?no-inline";
import { IconButton } from "./ui/icon.tsx";
import { lazy } from "./ui/lazy.tsx";
import { presenting } from "./ui/theme.ts";

const Presenting = lazy(async () => (await import("./presenting.tsx")).Presenting);

const MENU = { examples: "Examples", lessons: "Lessons", assignments: "Assignments", files: "Files", about: "About" };

export type HeaderDialog = keyof typeof MENU | "share";

interface HeaderProps {
  onOpen(dialog: HeaderDialog): void;
  children: ComponentChildren;
}

export function Header({ onOpen, children }: HeaderProps): JSX.Element {
  const { address } = useLab();
  return (
    <header class="top">
      <h1>
        <img src={icon} alt="" width={24} height={24} />
        <span>Hamiltonian Descent Lab</span>
      </h1>
      <nav aria-label="Open">
        {Object.entries(MENU).map(([dialog, title]) => (
          <button key={dialog} type="button" onClick={() => onOpen(dialog as HeaderDialog)}>
            {title}
          </button>
        ))}
      </nav>
      <span class="spacer" />
      <span class={address.canUndo.value || address.canRedo.value ? "history" : "history keeps-room"}>
        <IconButton icon="undo" label="Undo" disabled={!address.canUndo.value} onClick={() => address.undo()} />
        <IconButton icon="redo" label="Redo" disabled={!address.canRedo.value} onClick={() => address.redo()} />
      </span>
      <button type="button" class="if-wide" onClick={() => exportChart("convergence")}>
        Export
      </button>
      {presenting.value && <Presenting />}
      <button
        type="button"
        class={presenting.value ? undefined : "if-wide"}
        onClick={() => {
          presenting.value = !presenting.value;
        }}
      >
        {presenting.value ? "Stop presenting" : "Present"}
      </button>
      <button type="button" class="share" onClick={() => onOpen("share")}>
        Share
      </button>
      {children}
    </header>
  );
}
