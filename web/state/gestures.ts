const DRAGGED = "input[type=range], [data-drag]";
const TYPED = "[data-live]";

/** Tells when edits belong together: one drag, one held key, or one visit to a field that acts as you type. */
export class Gestures {
  /** The same object for as long as a gesture lasts. */
  current?: object;

  constructor(onEnd: () => void) {
    const listen = (types: string[], selector: string, action: () => void): void => {
      for (const type of types) {
        addEventListener(type, ({ target }) => target instanceof Element && target.closest(selector) && action(), true);
      }
    };
    const begin = (): void => {
      this.current ??= {};
    };
    const end = (): void => {
      this.current = undefined;
      onEnd();
    };
    listen(["pointerdown", "keydown"], DRAGGED, begin);
    listen(["input"], TYPED, begin);
    listen(
      ["pointerup", "pointercancel", "keyup"],
      `:not(${TYPED})`,
      () => document.activeElement?.matches(TYPED) || end(),
    );
    listen(["focusout"], TYPED, end);
  }
}
