import { useLayoutEffect } from "preact/hooks";

/** Listens for as long as the component is shown, with the listener of its first render. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  }, []);
}
