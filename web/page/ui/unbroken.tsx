import type { ComponentChild } from "preact";

/** Text whose numbers stay on one line. A browser would break 1e-8 at its hyphen. */
export function unbroken(text: string): ComponentChild[] {
  return text.split(/(\d[\d.]*e-\d+)/).map((part, at) =>
    at % 2 === 0 ? (
      part
    ) : (
      <span key={at} class="unbroken">
        {part}
      </span>
    ),
  );
}
