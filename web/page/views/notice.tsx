import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useLab } from "../state/lab.ts";
import { IconButton } from "../ui/icon.tsx";
import { useSize } from "../ui/use-size.ts";

const LINGER_MS = 15_000;

/** What the page changed, for a while; or why it refused, until the next edit. */
export function NoticeBar(): JSX.Element {
  const lab = useLab();
  const notice = lab.notice.value;
  useEffect(() => {
    const timer = notice && !notice.isError ? setTimeout(() => lab.say(""), LINGER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  // The page leaves this much room at its foot, so that a notice covers nothing.
  const element = useRef<HTMLDivElement>(null);
  const { height } = useSize(element);
  useLayoutEffect(() => document.body.style.setProperty("--notice-height", `${height}px`), [height]);
  return (
    <div class="notices" ref={element} aria-live="polite">
      {notice && (
        <div class={notice.isError ? "notice is-error" : "notice"}>
          <p role={notice.isError ? "alert" : undefined}>{notice.text}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => lab.say("")} />
        </div>
      )}
    </div>
  );
}
