// Node warns of more than ten listeners on a signal, and a job has more tasks than that. So they share one.
const waiting = new WeakMap<AbortSignal, Set<() => void>>();

function listenersOf(signal: AbortSignal): Set<() => void> {
  const listeners = waiting.get(signal) ?? new Set();
  if (!waiting.has(signal)) {
    waiting.set(signal, listeners);
    signal.addEventListener("abort", () => {
      for (const listener of listeners) listener();
    });
  }
  return listeners;
}

/** Settles as `work` does, unless `signal` aborts first. Then it rejects with the reason, and `work` is left to end. */
export function untilAborted<T>(work: Promise<T>, signal?: AbortSignal, onAbort?: () => void): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const stop = (): void => {
      reject(signal.reason);
      onAbort?.();
    };
    const listeners = listenersOf(signal).add(stop);
    work.then(resolve, reject).finally(() => listeners.delete(stop));
    if (signal.aborted) stop();
  });
}
