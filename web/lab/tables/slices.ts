const SLICE_MS = 8;

/** Calls `step` until it returns true, and lets other work in every few milliseconds. */
export async function inSlices(step: () => boolean, signal?: AbortSignal): Promise<void> {
  for (let deadline = performance.now() + SLICE_MS; !step(); ) {
    if (performance.now() < deadline) continue;
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    deadline = performance.now() + SLICE_MS;
  }
}
