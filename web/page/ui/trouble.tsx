// Tells of failures that no control has a place for. It has a root of its own, so it works when a view has failed.
import { render } from "preact";
import { knownCause } from "../../lab/document/breakdown.ts";
import { IconButton } from "./icon.tsx";

interface Remedy {
  /** Called on request, and when the network comes back. */
  retry?(): unknown;
  onDismiss?(): void;
  /** Takes the message away. */
  signal?: AbortSignal;
}

const troubles = new Map<Remedy, string>();
const root = Object.assign(document.createElement("div"), { className: "notices" });
/** Some browsers never fetch a script again that failed once, and a new release removes the old scripts. */
let hasRetried = false;

function settle(action: "retry" | "onDismiss"): void {
  const remedies = [...troubles.keys()];
  hasRetried = action === "retry" && remedies.length > 0;
  troubles.clear();
  draw();
  for (const remedy of remedies) remedy[action]?.();
}

function draw(): void {
  const text = [...troubles.values()].at(-1);
  if (!text) {
    root.remove();
    return;
  }
  const canRetry = [...troubles.keys()].some(({ retry }) => retry);
  // Nothing outside a modal dialog can be reached.
  ([...document.querySelectorAll(":modal")].at(-1) ?? document.body).append(root);
  render(
    <div class="notice is-error">
      <div class="stack">
        <p role="alert">{text} Your experiment is kept.</p>
        <div class="options">
          {canRetry && (
            <button type="button" onClick={() => settle("retry")}>
              Try again
            </button>
          )}
          {(hasRetried || !canRetry) && (
            <button type="button" onClick={() => location.reload()}>
              Reload
            </button>
          )}
        </div>
      </div>
      <IconButton icon="close" label="Dismiss" onClick={() => settle("onDismiss")} />
    </div>,
    root,
  );
}

export function showTrouble(text: string, remedy: Remedy = {}): void {
  if (remedy.signal?.aborted) return;
  troubles.set(remedy, text);
  remedy.signal?.addEventListener("abort", () => troubles.delete(remedy) && draw());
  draw();
}

function explainUncaught(event: Event, error: unknown): void {
  const cause = knownCause(error);
  if (!cause) return;
  event.preventDefault();
  showTrouble(`That did not work: ${cause}.`);
}

addEventListener("error", (event) => explainUncaught(event, event.error));
addEventListener("unhandledrejection", (event) => explainUncaught(event, event.reason));
addEventListener("online", () => settle("retry"));
