const DRAGGED = "input[type=range], [data-drag]";
const TYPED = "[data-live]";

/** Tells when edits belong together: one drag, one held key, or one visit to a field that acts as you type. */
export class Gestures {
  /** The same object for as long as a gesture lasts. */
  current?: object;
  /** True while that gesture moves a slider or a handle. */
  isDragging = false;

  constructor(onEnd: () => void) {
    const listen = (types: string[], selector: string, action: () => void): void => {
      for (const type of types) {
        addEventListener(type, ({ target }) => target instanceof Element && target.closest(selector) && action(), true);
      }
    };
    const begin = (isDragging: boolean) => (): void => {
      this.current ??= {};
      this.isDragging = isDragging;
    };
    const end = (): void => {
      this.current = undefined;
      this.isDragging = false;
      onEnd();
    };
    listen(["pointerdown", "keydown"], DRAGGED, begin(true));
    listen(["input"], TYPED, begin(false));
    listen(
      ["pointerup", "pointercancel", "keyup"],
      `:not(${TYPED})`,
      () => document.activeElement?.matches(TYPED) || end(),
    );
    listen(["focusout"], TYPED, end);
  }
}
