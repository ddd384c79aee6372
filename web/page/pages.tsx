// The address picks the page: the lab, or one of the course's pages, which load on demand.
import type { JSX } from "preact";
import type { Pool } from "../lab/workers/pool.ts";
import { App } from "./app.tsx";
import { sidePanel } from "./course/common/side-panel.ts";
import { Address } from "./state/address.ts";
import { isEmbedded } from "./state/embedding.ts";
import { Lab, LabContext } from "./state/lab.ts";

const courseFragment = (): string | undefined =>
  /^#(assignment|submission|grading)\b/i.test(location.hash) ? location.hash : undefined;

const SidePanel = (): JSX.Element | null => sidePanel.value;

export async function openPage(pool: Pool): Promise<JSX.Element> {
  const opened = courseFragment();
  addEventListener("popstate", (event) => {
    if (courseFragment() === opened) return;
    event.stopImmediatePropagation();
    location.reload();
  });
  if (opened) return (await import("./course/pages.tsx")).openCoursePage(pool);
  const isArrival = location.hash.length <= 1 && !isEmbedded;
  const lab = await Lab.open(pool, (onNavigate) => new Address(onNavigate));
  if (isArrival) lab.timeline.race();
  return (
    <LabContext.Provider value={lab}>
      <App />
      <SidePanel />
    </LabContext.Provider>
  );
}
