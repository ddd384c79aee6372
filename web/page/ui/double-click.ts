/**
 * A double click is aimed at one control. Where its first click puts another under the pointer (a confirmation, a
 * dialog's backdrop, the next line's Remove), the second is dropped.
 */
export function guardDoubleClicks(): void {
  let first: Element | null = null;
  const guard = (event: MouseEvent): void => {
    const control = (event.target as Element).closest("button, a, dialog");
    if (event.detail === 1) first = control;
    if (event.detail <= 1 || !control || control === first) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", guard, { capture: true });
}
