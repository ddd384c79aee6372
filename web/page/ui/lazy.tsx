import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { causeOf } from "../../lab/document/breakdown.ts";
import { showTrouble } from "./trouble.tsx";

/** A component whose code is fetched when it is first shown. If that fails, the page says so and can try again. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => JSX.Element {
  const loaded = signal<ComponentType<Props>>();
  function Loading({ onClose }: { onClose?(): void }): JSX.Element {
    useLayoutEffect(() => {
      const shown = new AbortController();
      const attempt = (): unknown =>
        load().then(
          (value) => Object.assign(loaded, { value }),
          (error) =>
            showTrouble(`That did not work: ${causeOf(error)}.`, {
              retry: attempt,
              onDismiss: onClose,
              signal: shown.signal,
            }),
        );
      attempt();
      return () => shown.abort();
    }, []);
    return <span class="loading" aria-busy="true" />;
  }
  return (props) => {
    const Shown = (loaded.value ?? Loading) as ComponentType<Props>;
    return <Shown {...props} />;
  };
}
