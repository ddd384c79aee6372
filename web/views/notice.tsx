import type { JSX } from "preact";
import { useLab } from "../state/lab.ts";
import { IconButton } from "../ui/icon.tsx";

/** What the page changed, or why it refused. It stays until the next edit. */
export function NoticeBar(): JSX.Element {
  const lab = useLab();
  const notice = lab.notice.value;
  return (
    <div class="notices" aria-live="polite">
      {notice && (
        <div class={notice.isError ? "notice is-error" : "notice"}>
          <p role={notice.isError ? "alert" : undefined}>{notice.text}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => lab.say("")} />
        </div>
      )}
    </div>
  );
}
