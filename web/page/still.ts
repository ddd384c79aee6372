// Takes over from the copy of the first screen in the HTML, whose two pictures stay until the live ones are drawn.

/** Each picture's place, and what is there once the live page has drawn it. */
const PLACES = {
  ".landscape .plane": ".landscape .contours",
  ".convergence .chart-frame": '.convergence[aria-busy="false"]',
};

/** `root` holds the live page. */
export function replaceStill(root: HTMLElement): void {
  const still = document.getElementById("still");
  still?.remove();
  if (root.dataset.opens !== "race") return;
  for (const [place, sign] of Object.entries(PLACES)) {
    const picture = still?.querySelector(`${place} > .picture`);
    if (!picture) continue;
    root.querySelector(place)?.append(picture);
    picture.addEventListener("transitionend", () => picture.remove());
    const leave = (): void => {
      if (!root.querySelector(sign)) requestAnimationFrame(leave);
      else picture.classList.add("is-leaving");
    };
    requestAnimationFrame(() => requestAnimationFrame(leave));
  }
}
