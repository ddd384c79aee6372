import type { JSX } from "preact";
import { useLab } from "../state/lab.ts";
import { lazy } from "../ui/lazy.tsx";
import { Landscape } from "./landscape.tsx";

const NetworkView = lazy(async () => (await import("./network.tsx")).NetworkView);

/** The landscape or, for a network, what each method has learned. */
export function Scenery(): JSX.Element {
  if (useLab().experiment.value.objective.kind !== "network") return <Landscape />;
  return (
    <section class="card landscape network" aria-label="Predictions">
      <NetworkView />
    </section>
  );
}
