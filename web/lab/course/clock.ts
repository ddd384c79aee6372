/** Estimates can be far too low for the methods that iterate within a step, so the clock has a limit too. */
export const MOST_CLOCK_SECONDS = 30;

export interface RunOptions {
  signal?: AbortSignal;
  clockSeconds?: number;
}

/** A run that was stopped by the clock, so that nothing is known of its result. */
export class Unfinished extends Error {}

/** Throws Unfinished when the time is up. */
export async function againstClock<T>(
  { signal, clockSeconds = MOST_CLOCK_SECONDS }: RunOptions,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const stop = new AbortController();
  const timer = setTimeout(
    () => stop.abort(new Unfinished(`Its run was stopped after ${clockSeconds} seconds.`)),
    1000 * clockSeconds,
  );
  const forward = (): void => stop.abort(signal?.reason);
  signal?.addEventListener("abort", forward);
  try {
    return await work(stop.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", forward);
  }
}
