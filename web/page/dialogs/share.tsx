import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ownDataOf } from "../../lab/document/document.ts";
import { formatCount } from "../../lab/document/wording.ts";
import { LONGEST_SHARED_LINK, linkIfItFits } from "../../lab/links/link.ts";
import { awaitingSearch } from "../../lab/moves/step-sizes.ts";
import { CheckField } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import { IS_LOCAL } from "../state/local.ts";
import { useJob } from "../state/use-job.ts";
import { copy } from "../ui/clipboard.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Fold } from "../ui/fold.tsx";
import { LinkField } from "../ui/link-field.tsx";
import { EmbedForm } from "./embed-form.tsx";
import { SaveButton } from "./files.tsx";
import { QrCode } from "./qr-code.tsx";

/** No table of more numbers than this compresses into a link. */
const MOST_VALUES_IN_A_LINK = 200_000;

export function ShareDialog({ onClose }: { onClose(): void }): JSX.Element {
  const { pool, experiment: present, computedText } = useLab();
  const experiment = present.value;
  const own = ownDataOf(experiment);
  const [withRows, setWithRows] = useState(false);
  // A search for step sizes may end while this is open.
  const { value, isCurrent } = useJob(`${withRows} ${awaitingSearch(experiment)} ${computedText.value}`, async () => {
    if (own && withRows && (pool.data.tableOf(own)?.values.length ?? 0) > MOST_VALUES_IN_A_LINK) return {};
    const link = await linkIfItFits(location.href, withRows ? pool.data.attach(experiment) : experiment);
    return link && link.length <= LONGEST_SHARED_LINK ? { link, copied: await copy(link) } : {};
  });
  const shared = isCurrent ? value : undefined;
  const holds =
    own && !withRows
      ? "This link leaves out your table, so whoever opens it needs the same file."
      : "This link holds the whole experiment, and gives the same numbers on any computer.";
  return (
    <Dialog title="Share" onClose={onClose}>
      <p role="status">
        {shared?.link && holds}
        {shared &&
          !shared.link &&
          `This experiment needs a link of more than ${formatCount(LONGEST_SHARED_LINK)} characters, which mail and chat may cut. Send it as a file.`}
      </p>
      {shared?.link && <LinkField link={shared.link} label="Link" isCopied={shared.copied} />}
      {own && (
        <CheckField
          label="Put my table in the link. Anyone who has the link can read it."
          checked={withRows}
          onChange={setWithRows}
        />
      )}
      {shared?.link && IS_LOCAL && (
        <p class="hint">
          This copy of the lab is on your own computer, so this address works only there. To reach others, share from a
          copy on the web.
        </p>
      )}
      {shared?.link && <QrCode link={shared.link} />}
      <p>
        <SaveButton isPrimary={shared && !shared.link} />
      </p>
      <Fold summary="Embed in a page">
        {own && !withRows ? (
          <p>A figure in a page cannot ask for your table. To embed it, agree above to put the table in the link.</p>
        ) : (
          shared && (shared.link ? <EmbedForm link={shared.link} /> : <p>Only what fits in a link can be embedded.</p>)
        )}
      </Fold>
    </Dialog>
  );
}
