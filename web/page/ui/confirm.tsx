import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "./dialog.tsx";

interface ConfirmButtonProps {
  label: string;
  class?: string;
  /** The dialog's title. */
  question: string;
  onConfirm(): void;
  /** What would be lost. */
  children: ComponentChildren;
}

/** A removal that cannot be undone. The dialog opens with the focus on Close, so a repeated key removes nothing. */
export function ConfirmButton({ label, question, onConfirm, children, ...look }: ConfirmButtonProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const confirm = (): void => {
    close();
    onConfirm();
  };
  return (
    <>
      <button type="button" {...look} onClick={() => setAsking(true)}>
        {label}
      </button>
      {isAsking && (
        <Dialog title={question} onClose={close}>
          {children}
          <p class="buttons">
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button type="button" class="bad" onClick={confirm}>
              Remove for good
            </button>
          </p>
        </Dialog>
      )}
    </>
  );
}
