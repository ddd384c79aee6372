import type { ComponentChildren, JSX } from "preact";

interface ScrollerProps {
  label: string;
  id?: string;
  class?: string;
  children: ComponentChildren;
}

/** A box for what may be too wide or too long. It takes the focus, so that the arrow keys can scroll it. */
export function Scroller({ label, class: more = "", ...rest }: ScrollerProps): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari does not focus a scrolling box by itself
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for controls
    <div class={`scroller ${more}`} role="group" tabIndex={0} aria-label={label} {...rest} />
  );
}
