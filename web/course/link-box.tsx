import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type LinkKind, LONGEST_SHARED_LINK, linkIfItFits } from "../share/link.ts";
import { IS_LOCAL } from "../share/local.ts";
import { useJob } from "../state/use-job.ts";
import { copy } from "../ui/clipboard.ts";

/** A document's link to copy, unless mail and chat would cut it. */
export function LinkBox({ document, kind }: { document: object; kind: LinkKind }): JSX.Element | null {
  const [copied, setCopied] = useState<boolean>();
  const { value: link, isCurrent } = useJob(JSON.stringify(document), () =>
    linkIfItFits(location.href, document, kind),
  );
  if (!isCurrent) return null;
  if (!link || link.length > LONGEST_SHARED_LINK)
    return <p class="hint">It is too long for a link, so use the file.</p>;
  return (
    <div class="link-box">
      <input
        type="text"
        readOnly
        aria-label={`Link to the ${kind}`}
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <button type="button" onClick={async () => setCopied(await copy(link))}>
        Copy the link
      </button>
      {kind === "assignment" && IS_LOCAL && (
        <p class="problem">
          This link names your own computer, so it will not open for students. Hand out from a copy of the lab that is
          on the web, or give them the file.
        </p>
      )}
      {kind === "assignment" && !IS_LOCAL && location.search !== "" && (
        <p class="problem">
          The link leaves out the part of this page's address from “?” on, which may be your own key to a course site.
          Try it in a private window. If it does not open there, hand out from a copy of the lab on the open web, or
          give students the file.
        </p>
      )}
      <p class="hint" role="status">
        {copied !== undefined &&
          (copied ? "Link copied." : "The browser would not copy it. Select it and copy it yourself.")}
      </p>
    </div>
  );
}
