import type { JSX } from "preact";

const PATHS = {
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "m16 5 4 4-4 4m4-4H10a5 5 0 0 0 0 10h4",
  open: "M3 18V6h6l2 2h8v3M3 18l3-7h16l-3 7z",
  close: "m6 6 12 12M18 6 6 18",
  shown: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zm7 0a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  hidden: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM4 20 20 4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  zoomIn: "M10 7v6m-3-3h6m2 5 5 5M3 10a7 7 0 1 0 14 0 7 7 0 0 0-14 0",
  zoomOut: "M7 10h6m2 5 5 5M3 10a7 7 0 1 0 14 0 7 7 0 0 0-14 0",
  axes: "M4 7h16M4 17h16M9 4v6m6 4v6",
  gallery: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
  picture: "M4 5h16v14H4zm0 11 5-5 4 4 2-2 5 4",
  table: "M4 5h16v14H4zm0 5h16M4 14.5h16M10 5v14",
  pin: "M8 4h8M9.5 4v6L6 15h12l-3.5-5V4M12 15v6",
  more: "M4 12a1 1 0 1 0 2 0 1 1 0 0 0-2 0m7 0a1 1 0 1 0 2 0 1 1 0 0 0-2 0m7 0a1 1 0 1 0 2 0 1 1 0 0 0-2 0",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M17 6v12l-8-6zM6 6v12",
  forward: "M7 6v12l8-6zM18 6v12",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  expanded?: boolean;
  pressed?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, disabled, expanded, pressed, onClick }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={label}
      disabled={disabled}
      aria-expanded={expanded}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
