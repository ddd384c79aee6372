/** Call before a list's item is removed by its own button, so that the keyboard's focus stays in the list. */
export function focusNeighbour(): void {
  const item = document.activeElement?.closest("li, fieldset");
  const neighbour = [item?.nextElementSibling, item?.previousElementSibling].find(
    (other) => other && other.tagName === item?.tagName,
  );
  neighbour?.querySelector("button")?.focus();
}
