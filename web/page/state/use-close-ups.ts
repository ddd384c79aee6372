import { useEffect, useMemo, useState } from "preact/hooks";
import { causeOf } from "../../lab/document/breakdown.ts";
import { bandsOf, type Terrain } from "../../lab/figures/contours.ts";
import { showTrouble } from "../ui/trouble.tsx";

const MOST_KEPT = 96;
/** While a drag changes the function, each move brings another key, and only the last is worth the work. */
const SETTLE_MS = 120;

/**
 * The ground about one point at many scales, by level. The `wanted` levels are computed in their order, each in a
 * task of its own so that playback goes on, and are kept until `key` changes.
 */
export function useCloseUps(
  key: string,
  wanted: number[],
  compute: (level: number, signal: AbortSignal) => Promise<Terrain>,
): ReadonlyMap<number, Terrain> {
  const store = useMemo(
    () => ({ known: new Map<number, Terrain>(), wanted, isBusy: false, controller: new AbortController() }),
    [key],
  );
  const [, redraw] = useState({});
  const { known, controller } = store;
  const { signal } = controller;
  const missing = (): number | undefined => store.wanted.find((level) => !known.has(level));
  const fill = async (): Promise<void> => {
    store.isBusy = true;
    if (known.size === 0) await new Promise((resume) => setTimeout(resume, SETTLE_MS));
    for (let level = missing(); level !== undefined && !signal.aborted; level = missing()) {
      const terrain = await compute(level, signal);
      bandsOf(terrain);
      if (known.size >= MOST_KEPT) known.delete(known.keys().next().value as number);
      known.set(level, terrain);
      // The others are computed ahead of need.
      if (level === store.wanted[0] || missing() === undefined) redraw({});
      await new Promise((resume) => setTimeout(resume));
    }
    store.isBusy = false;
  };
  const attempt = (): unknown =>
    fill().catch((error) =>
      showTrouble(`A view could not be computed: ${causeOf(error)}.`, { retry: attempt, signal }),
    );
  store.wanted = wanted;
  useEffect(() => void (store.isBusy || attempt()), [store, String(wanted)]);
  useEffect(() => () => controller.abort(), [store]);
  return known;
}
