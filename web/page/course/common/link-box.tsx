import type { JSX } from "preact";
import { type LinkKind, LONGEST_SHARED_LINK, linkIfItFits } from "../../../lab/links/link.ts";
import { IS_LOCAL } from "../../state/local.ts";
import { useJob } from "../../state/use-job.ts";
import { LinkField } from "../../ui/link-field.tsx";

/** A document's link to copy, unless mail and chat would cut it. */
export function LinkBox({ document, kind }: { document: object; kind: LinkKind }): JSX.Element | null {
  const { value: link, isCurrent } = useJob(JSON.stringify(document), () =>
    linkIfItFits(location.href, document, kind),
  );
  if (!isCurrent) return null;
  if (!link || link.length > LONGEST_SHARED_LINK)
    return <p class="hint">It is too long for a link, so use the file.</p>;
  return (
    <div>
      <LinkField link={link} label={`Link to the ${kind}`} />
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
    </div>
  );
}
