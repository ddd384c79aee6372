import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { KineticSlider } from "../controls/kinetic-slider.tsx";
import { useLab } from "../state/lab.ts";
import { Convergence } from "./convergence.tsx";
import { Invitation } from "./invitation.tsx";
import { Scenery } from "./scenery.tsx";
import { TimelineBar } from "./timeline.tsx";
import { useOpenView, ViewTabs } from "./view-tabs.tsx";

/** The race and its results, under `children`. Any other view takes the stage, and the two charts step aside. */
export function Stage({ children }: { children: ComponentChildren }): JSX.Element {
  const open = useOpenView();
  const { View } = open;
  const { id } = open.view;
  const isRace = id === "results";
  // Where the page scrolls, a view that is opened by a click or by an example comes into sight.
  const scene = useRef<HTMLDivElement>(null);
  const { example } = useLab().view.value;
  const reveal = (): void => {
    const tabs = scene.current?.querySelector(".tabs");
    if (!isRace) tabs?.scrollIntoView({ block: scene.current?.clientHeight ? "nearest" : "start" });
  };
  useEffect(reveal, [id]);
  useEffect(() => void (example && reveal()), [example]);
  return (
    <div class="stage">
      {children}
      <div class={isRace ? "scene" : "scene has-view"} ref={scene}>
        <ViewTabs {...open} />
        <Scenery />
        <Convergence>{isRace && <Invitation />}</Convergence>
        <div class="transport">
          <TimelineBar stepwise={open.group.id === "inside"} />
          <KineticSlider />
        </div>
        <section class="card details">
          <div
            class="stack"
            role="tabpanel"
            aria-labelledby={`tab-${open.group.views.length > 1 ? id : open.group.id}`}
          >
            <View />
          </div>
        </section>
      </div>
    </div>
  );
}
