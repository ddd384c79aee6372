// The views, in groups, and the two rows of tabs that choose one.
import type { ComponentType, JSX } from "preact";
import { useRef } from "preact/hooks";
import { penaltyOf } from "../../lab/document/problems.ts";
import { useLab } from "../state/lab.ts";
import { lazy } from "../ui/lazy.tsx";
import { ResultsTable } from "./results.tsx";

interface Tab {
  id: string;
  title: string;
}

interface ViewTab extends Tab {
  View: ComponentType;
  /** The one kind of objective that it is for. */
  objective?: string;
  leastDimension?: number;
  /** It is about the theory, which does not cover a penalty. */
  isTheory?: boolean;
}

interface Group extends Tab {
  views: ViewTab[];
}

const OutsideTheory = lazy(async () => (await import("../tabs/focus.tsx")).OutsideTheory);

/** All views but the first load when they are opened. Links hold the views' ids. */
const GROUPS: Group[] = [
  {
    id: "race",
    title: "Results",
    views: [
      { id: "results", title: "Race", View: ResultsTable },
      {
        id: "fit",
        title: "Fit",
        objective: "regression",
        View: lazy(async () => (await import("../tabs/fit.tsx")).FitTab),
      },
    ],
  },
  {
    id: "inside",
    title: "Inside a step",
    views: [
      {
        id: "updates",
        title: "Updates",
        objective: "network",
        View: lazy(async () => (await import("../tabs/updates.tsx")).UpdatesTab),
      },
      { id: "step", title: "Step", View: lazy(async () => (await import("../tabs/step.tsx")).StepTab) },
      { id: "energy", title: "Energy", View: lazy(async () => (await import("../tabs/energy.tsx")).EnergyTab) },
      { id: "phase", title: "Phase", View: lazy(async () => (await import("../tabs/phase.tsx")).PhaseTab) },
      {
        id: "directions",
        title: "Directions",
        leastDimension: 3,
        View: lazy(async () => (await import("../tabs/directions.tsx")).DirectionsTab),
      },
    ],
  },
  {
    id: "explore",
    title: "Explore",
    views: [
      { id: "sweep", title: "Sweep", View: lazy(async () => (await import("../tabs/sweep.tsx")).SweepTab) },
      { id: "tune", title: "Tune", View: lazy(async () => (await import("../tabs/tune.tsx")).TuneTab) },
    ],
  },
  {
    id: "why",
    title: "Theory",
    views: [
      {
        id: "theory",
        title: "Assumptions",
        isTheory: true,
        View: lazy(async () => (await import("../tabs/theory.tsx")).TheoryTab),
      },
      {
        id: "growth",
        title: "f and k",
        isTheory: true,
        View: lazy(async () => (await import("../tabs/growth.tsx")).GrowthTab),
      },
    ],
  },
];

interface OpenView {
  /** Those that this experiment and its rules offer. */
  groups: Group[];
  group: Group;
  view: ViewTab;
  View: ComponentType;
}

export function useOpenView(): OpenView {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const isOffered = ({ id, objective, leastDimension = 1 }: ViewTab): boolean =>
    (!objective || experiment.objective.kind === objective) &&
    experiment.dimension >= leastDimension &&
    (lab.rules?.offersTab(id) ?? true);
  const isOpen = ({ id }: ViewTab): boolean => id === lab.view.value.tab;
  // The theory is about the growth around a minimum, and a network may have none.
  const suited = GROUPS.filter(({ id }) => id !== "why" || experiment.objective.kind !== "network");
  const groups = suited
    .map((group) => ({ ...group, views: group.views.filter(isOffered) }))
    .filter(({ views }) => views.length > 0);
  const group = groups.find(({ views }) => views.some(isOpen)) ?? (groups[0] as Group);
  const view = group.views.find(isOpen) ?? (group.views[0] as ViewTab);
  return { groups, group, view, View: view.isTheory && penaltyOf(experiment) ? OutsideTheory : view.View };
}

interface TabListProps<T> {
  label: string;
  tabs: T[];
  open: T;
  onOpen(tab: T): void;
}

function TabList<T extends Tab>({ label, tabs, open, onOpen }: TabListProps<T>): JSX.Element {
  const at = tabs.indexOf(open);
  const followArrows = (event: KeyboardEvent): void => {
    const last = tabs.length - 1;
    const to = { ArrowRight: at === last ? 0 : at + 1, ArrowLeft: at ? at - 1 : last, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    onOpen(tabs[to] as T);
    ((event.currentTarget as Element).children[to] as HTMLElement).focus();
  };
  return (
    <div role="tablist" aria-label={label} onKeyDown={followArrows}>
      {tabs.map((tab) => (
        <button
          key={tab.id}
          id={`tab-${tab.id}`}
          type="button"
          role="tab"
          aria-selected={tab === open}
          tabIndex={tab === open ? 0 : -1}
          onClick={() => onOpen(tab)}
        >
          {tab.title}
        </button>
      ))}
    </div>
  );
}

export function ViewTabs({ groups, group, view }: OpenView): JSX.Element {
  const lab = useLab();
  // A group opens on the view that it was left at.
  const lastViews = useRef(new Map<string, string>()).current.set(group.id, view.id);
  return (
    <div class="tabs">
      <TabList
        label="Views"
        tabs={groups}
        open={group}
        onOpen={({ id, views }) =>
          lab.look({ tab: (views.find((other) => other.id === lastViews.get(id)) ?? views[0])?.id })
        }
      />
      {group.views.length > 1 && (
        <TabList label={group.title} tabs={group.views} open={view} onOpen={({ id }) => lab.look({ tab: id })} />
      )}
    </div>
  );
}
