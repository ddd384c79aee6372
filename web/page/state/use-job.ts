import { useEffect, useState } from "preact/hooks";
import { causeOf } from "../../lab/document/breakdown.ts";
import { showTrouble } from "../ui/trouble.tsx";

export interface Answer<T> {
  value?: T;
  isCurrent: boolean;
}

/**
 * The latest answer of a job that starts anew whenever `key` changes, and is dropped when that happens.
 * The last answer stays until the next is in; `isCurrent` tells them apart. No key, no job.
 */
export function useJob<T>(key: string | undefined, job: (signal: AbortSignal) => Promise<T>): Answer<T> {
  const [answer, setAnswer] = useState<{ key: string; value: T }>();
  useEffect(() => {
    if (key === undefined) return;
    const controller = new AbortController();
    const { signal } = controller;
    const attempt = (): unknown =>
      job(signal).then(
        (value) => signal.aborted || setAnswer({ key, value }),
        (error) => showTrouble(`A view could not be computed: ${causeOf(error)}.`, { retry: attempt, signal }),
      );
    // A task of its own lets the chart be painted first.
    setTimeout(() => signal.aborted || attempt());
    return () => controller.abort();
  }, [key]);
  return { value: key === undefined ? undefined : answer?.value, isCurrent: key === undefined || answer?.key === key };
}
