import type { JSX } from "preact";

/** An action that reads as a link within a line of text. */
export const linkButton = (label: string, onClick: () => void): JSX.Element => (
  <button type="button" class="link" onClick={onClick}>
    {label}
  </button>
);
