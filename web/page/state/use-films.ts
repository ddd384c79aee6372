import { useEffect, useRef, useState } from "preact/hooks";
import { causeOf } from "../../lab/document/breakdown.ts";
import type { Experiment } from "../../lab/document/document.ts";
import { type ShownMethod, shownMethods } from "../../lab/figures/convergence.ts";
import { type Frame, filmOf, filmText } from "../../lab/runs/film.ts";
import { showTrouble } from "../ui/trouble.tsx";
import { useLab } from "./lab.ts";

/** The network whose results are on show. That they have begun means that any question about their cost is answered. */
export function useTrainedNetwork(): { experiment?: Experiment; methods: ShownMethod[] } {
  const lab = useLab();
  const experiment = lab.results.value?.experiment;
  return experiment?.objective.kind === "network"
    ? { experiment, methods: shownMethods(lab.catalog, experiment) }
    : { methods: [] };
}

/** A long film is shown as it comes in, this often. */
const PROGRESS_MS = 200;

export interface Film {
  /** The last film's, until some of the present one have come. */
  frames: Frame[];
  isCurrent: boolean;
}

/** One method's film. It stops when the user cancels the runs. */
export function useFilm(experiment: Experiment, method: number, layer: number): Film {
  const { pool, runner, results } = useLab();
  const text = filmText(experiment, method);
  const key = `${layer} ${text}`;
  const isCancelled = runner.activity.value.state === "cancelled" && !results.value?.complete;
  const [film, setFilm] = useState<{ frames: Frame[]; of?: string }>({ frames: [] });
  const done = useRef<string>(undefined);
  done.current = film.of;
  useEffect(() => {
    if (isCancelled || done.current === key) return;
    const controller = new AbortController();
    const { signal } = controller;
    let shownAt = performance.now();
    const onProgress = (soFar: Frame[]): void => {
      if (performance.now() - shownAt < PROGRESS_MS) return;
      shownAt = performance.now();
      setFilm({ frames: [...soFar] });
    };
    const attempt = (): unknown =>
      filmOf(pool, text, layer, { signal, onProgress }).then(
        (frames) => signal.aborted || setFilm({ frames, of: key }),
        (error) => showTrouble(`A view could not be computed: ${causeOf(error)}.`, { retry: attempt, signal }),
      );
    attempt();
    return () => controller.abort();
  }, [key, isCancelled]);
  return { frames: film.frames, isCurrent: isCancelled || film.of === key };
}
