import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { EMBED_VIEWS, embedControls } from "../../lab/moves/embed-parts.ts";
import { CheckField } from "../controls/fields.tsx";
import { embedBase } from "../state/embed-base.ts";
import { useLab } from "../state/lab.ts";
import { copy } from "../ui/clipboard.ts";

/** Pop-ups are for the way out to the full lab. */
const SANDBOX = "allow-scripts allow-popups allow-popups-to-escape-sandbox";

/** The height in pixels that these parts need in a column 640 pixels wide. The charts take up any slack. */
function heightFor(parts: string[], methods: number): number {
  const heights: Record<string, number> = {
    caption: 100,
    landscape: 0,
    timeline: 40,
    kinetic: 64,
    results: 50 + 32 * methods,
  };
  return parts.reduce((sum, part) => sum + (heights[part] ?? 36), 400);
}

function embedAddress(base: string, parts: string[], link: string): string {
  return Object.assign(new URL(base), { search: `embed=${parts.map(encodeURIComponent)}`, hash: new URL(link).hash })
    .href;
}

function snippetOf(link: string, title: string, parts: string[], height: number): string {
  const frame = document.createElement("iframe");
  const src = embedAddress(embedBase(), parts, link);
  const attributes = { title, width: "100%", height, loading: "lazy", frameborder: 0, sandbox: SANDBOX, src };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, String(value));
  return frame.outerHTML;
}

export function EmbedForm({ link }: { link: string }): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const controls = embedControls(lab.catalog, experiment);
  const views = Object.entries(EMBED_VIEWS).map(([name, title]) => ({ name, title }));
  const [picked, setPicked] = useState(["landscape", "noise"]);
  const [copied, setCopied] = useState<{ snippet: string; isDone: boolean }>();
  const parts = [...views, ...controls].map(({ name }) => name).filter((name) => picked.includes(name));
  const title = experiment.title ?? "Hamiltonian Descent Lab";
  const snippet = snippetOf(link, title, parts, heightFor(parts, experiment.methods.length));
  const actions = useRef<HTMLDivElement>(null);
  useEffect(() => void actions.current?.scrollIntoView({ block: "nearest" }), []);
  const picks = (legend: string, choices: { name: string; title: string }[]): JSX.Element => (
    <fieldset class="picks">
      <legend>{legend}</legend>
      {choices.map(({ name, title: label }) => (
        <CheckField
          key={name}
          label={label}
          checked={picked.includes(name)}
          onChange={(isOn) => setPicked(isOn ? [...picked, name] : picked.filter((other) => other !== name))}
        />
      ))}
    </fieldset>
  );
  return (
    <>
      {picks("Beside the convergence chart, show", views)}
      {picks("Let the reader change", controls)}
      <textarea
        class="code"
        readOnly
        rows={4}
        aria-label="Snippet"
        value={snippet}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <div class="options" ref={actions}>
        <button type="button" class="primary" onClick={async () => setCopied({ snippet, isDone: await copy(snippet) })}>
          Copy the snippet
        </button>
        <a href={embedAddress(link, parts, link)} target="_blank" rel="noopener">
          Try it in a new tab
        </a>
        <p role="status">
          {copied?.snippet === snippet && (copied.isDone ? "Snippet copied." : "Copy it from the box above.")}
        </p>
      </div>
    </>
  );
}
