import type { ComponentType, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useLab } from "../state/lab.ts";
import { lazy } from "../ui/lazy.tsx";
import { ResultsTable } from "./results.tsx";

/** Every view under the timeline. All but the first load when they are opened. */
const TABS: { id: string; title: string; View: ComponentType; needsData?: boolean }[] = [
  { id: "results", title: "Results", View: ResultsTable },
  { id: "fit", title: "Fit", needsData: true, View: lazy(async () => (await import("../tabs/fit.tsx")).FitTab) },
  { id: "step", title: "Step", View: lazy(async () => (await import("../tabs/step.tsx")).StepTab) },
  { id: "energy", title: "Energy", View: lazy(async () => (await import("../tabs/energy.tsx")).EnergyTab) },
  { id: "phase", title: "Phase", View: lazy(async () => (await import("../tabs/phase.tsx")).PhaseTab) },
  { id: "growth", title: "f and k", View: lazy(async () => (await import("../tabs/growth.tsx")).GrowthTab) },
  { id: "surface", title: "3D", View: lazy(async () => (await import("../tabs/surface.tsx")).SurfaceTab) },
  { id: "sweep", title: "Sweep", View: lazy(async () => (await import("../tabs/sweep.tsx")).SweepTab) },
  { id: "tune", title: "Tune", View: lazy(async () => (await import("../tabs/tune.tsx")).TuneTab) },
  { id: "theory", title: "Theory", View: lazy(async () => (await import("../tabs/theory.tsx")).TheoryTab) },
];

export function Details(): JSX.Element {
  const lab = useLab();
  const tabs = TABS.filter(
    ({ id, needsData }) => (!needsData || lab.experiment.value.objective.data) && (lab.rules?.offersTab(id) ?? true),
  );
  const at = Math.max(
    0,
    tabs.findIndex(({ id }) => id === lab.view.value.tab),
  );
  const { id: openId, View } = tabs[at] as (typeof tabs)[number];
  // A view that is opened, by a click or by an example, comes into sight.
  const element = useRef<HTMLElement>(null);
  const { example } = lab.view.value;
  const reveal = (): void => void (at > 0 && element.current?.scrollIntoView({ block: "nearest" }));
  useEffect(reveal, [at]);
  useEffect(() => void (example && reveal()), [example]);
  const followArrows = ({ key, currentTarget }: KeyboardEvent): void => {
    const to = {
      ArrowRight: (at + 1) % tabs.length,
      ArrowLeft: (at || tabs.length) - 1,
      Home: 0,
      End: tabs.length - 1,
    }[key];
    if (to === undefined) return;
    lab.look({ tab: tabs[to]?.id });
    ((currentTarget as Element).children[to] as HTMLElement).focus();
  };
  return (
    <section class={`card details ${openId}-open`} ref={element}>
      <div class="tabs" role="tablist" aria-label="Views" onKeyDown={followArrows}>
        {tabs.map(({ id, title }) => (
          <button
            key={id}
            id={`tab-${id}`}
            type="button"
            role="tab"
            aria-selected={id === openId}
            tabIndex={id === openId ? 0 : -1}
            onClick={() => lab.look({ tab: id })}
          >
            {title}
          </button>
        ))}
      </div>
      <div class="stack" role="tabpanel" aria-labelledby={`tab-${openId}`}>
        <View />
      </div>
    </section>
  );
}
