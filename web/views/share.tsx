import type { JSX } from "preact";
import { formatCount } from "../engine/wording.ts";
import { fileOf } from "../share/file.ts";
import { encodeFragment, LONGEST_SHARED_LINK, linkTo } from "../share/link.ts";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { copy } from "../ui/clipboard.ts";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";

export function ShareDialog({ onClose }: { onClose(): void }): JSX.Element {
  const experiment = useLab().experiment.value;
  const { value: shared } = useJob("share", async () => {
    const link = await encodeFragment(experiment).then(
      (fragment) => linkTo(location.href, fragment),
      () => undefined,
    );
    if (!link || link.length > LONGEST_SHARED_LINK) return {};
    return { link, copied: await copy(link) };
  });
  return (
    <Dialog title="Share" onClose={onClose}>
      <p role="status">
        {shared?.link && (shared.copied ? <b>Link copied. </b> : <b>Copy this link. </b>)}
        {shared?.link && "It holds the whole experiment, and gives the same numbers on any computer."}
        {shared &&
          !shared.link &&
          `This experiment needs a link of more than ${formatCount(LONGEST_SHARED_LINK)} characters, which mail and chat may cut. Send it as a file.`}
      </p>
      {shared?.link && (
        <input
          type="text"
          readOnly
          aria-label="Link"
          value={shared.link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      <p>
        <button type="button" class={shared?.link ? "" : "primary"} onClick={() => download(fileOf(experiment))}>
          Save as a file
        </button>
      </p>
    </Dialog>
  );
}
