import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { copy } from "./clipboard.ts";

interface LinkFieldProps {
  link: string;
  label: string;
  /** Whether the link is on the clipboard already. */
  isCopied?: boolean;
}

/** A link with a button that copies it. Safari allows copying only directly inside a click. */
export function LinkField({ link, label, isCopied }: LinkFieldProps): JSX.Element {
  const [tried, setTried] = useState<{ link: string; isDone: boolean }>();
  const isDone = tried?.link === link ? tried.isDone : isCopied || undefined;
  return (
    <div class="link-field">
      <input
        type="text"
        readOnly
        aria-label={label}
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <button type="button" onClick={async () => setTried({ link, isDone: await copy(link) })}>
        Copy the link
      </button>
      <p role="status">
        {isDone && <b>Link copied.</b>}
        {isDone === false && "The browser did not allow copying. Select the link and copy it yourself."}
      </p>
    </div>
  );
}
