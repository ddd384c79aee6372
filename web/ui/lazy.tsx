import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => JSX.Element {
  const state = signal<{ Loaded?: ComponentType<Props>; failed?: boolean }>({});
  let started = false;
  return (props) => {
    if (!started) {
      started = true;
      load().then(
        (Loaded) => Object.assign(state, { value: { Loaded } }),
        () => Object.assign(state, { value: { failed: true } }),
      );
    }
    const { Loaded, failed } = state.value;
    if (Loaded) return <Loaded {...props} />;
    return failed ? (
      <p class="problem" role="alert">
        This part of the page could not be loaded. Reload to try again; your experiment is kept.
      </p>
    ) : (
      <span class="loading" aria-busy="true" />
    );
  };
}
