import { useEffect, useState } from "preact/hooks";
import { useLab } from "./lab.ts";

export interface Answer<T> {
  value?: T;
  isCurrent: boolean;
}

/**
 * The latest answer of a job that starts anew whenever `key` changes, and is dropped when that happens.
 * The last answer stays until the next is in; `isCurrent` tells them apart. No key, no job.
 */
export function useJob<T>(key: string | undefined, job: (signal: AbortSignal) => Promise<T>): Answer<T> {
  const lab = useLab();
  const [answer, setAnswer] = useState<{ key: string; value: T }>();
  useEffect(() => {
    if (key === undefined) return;
    const controller = new AbortController();
    job(controller.signal).then(
      (value) => controller.signal.aborted || setAnswer({ key, value }),
      (error) => controller.signal.aborted || lab.say(`A view could not be computed: ${error.message}`, true),
    );
    return () => controller.abort();
  }, [key]);
  return { value: key === undefined ? undefined : answer?.value, isCurrent: key === undefined || answer?.key === key };
}
