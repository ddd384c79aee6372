import type { ComponentChildren, JSX } from "preact";
import type { Step } from "../../lab/lessons/format.ts";

interface StepLinkProps {
  step: Step;
  class?: string;
  "aria-label"?: string;
  "aria-current"?: "step";
  onFollow?(): void;
  children: ComponentChildren;
}

export function StepLink({ step, onFollow, ...attributes }: StepLinkProps): JSX.Element {
  const href = `#lesson-${step.id}`;
  const follow = (event: MouseEvent): void => {
    // Following it again would wipe this entry's place in the history.
    if (location.hash === href) event.preventDefault();
    onFollow?.();
  };
  return <a href={href} onClick={follow} {...attributes} />;
}
