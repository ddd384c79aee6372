// Finds clipped text, overlapping text and sideways scrolling. Both functions run in the page.

/** Before the page loads: notes on each canvas where its words are painted. */
export function watchCanvasText() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    this.canvas.words = [];
    return clearRect.apply(this, box);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    const size = this.measureText(text);
    const corners = [
      { x: x - size.actualBoundingBoxLeft, y: y - size.actualBoundingBoxAscent },
      { x: x + size.actualBoundingBoxRight, y: y + size.actualBoundingBoxDescent },
    ].map((corner) => this.getTransform().transformPoint(corner));
    const [xs, ys] = ["x", "y"].map((axis) => corners.map((corner) => corner[axis] / devicePixelRatio));
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    this.canvas.words?.push({ text, left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top });
    return fillText.call(this, text, x, y, ...rest);
  };
}

/** Of the open dialog, or else of the whole page. */
export function layoutFaults() {
  const SLACK = 2;
  const scope = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  const faults = new Set();
  const nameOf = (element) => [element.localName, ...element.classList].join(".");
  const upFrom = (element) => (element === scope ? [scope] : [element, ...upFrom(element.parentElement)]);
  const isSeen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !upFrom(element).some((box) => getComputedStyle(box).clipPath.startsWith("inset"));
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";

  // A formula, a wide table or a piece of code has a box that is meant to scroll.
  for (const box of [
    document.documentElement,
    scope,
    ...scope.querySelectorAll("*:not(.scroller, .math, pre, textarea)"),
  ]) {
    const isScroller = box === document.documentElement || scrolls(getComputedStyle(box).overflowX);
    if (isScroller && box.scrollWidth > box.clientWidth + 1) faults.add(`${nameOf(box)} scrolls sideways`);
  }

  const words = [];
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (!data.trim() || parentElement.closest("math, textarea, select") || !isSeen(parentElement)) continue;
    const range = new Range();
    range.selectNodeContents(texts.currentNode);
    // A line's box is taller than its letters.
    for (const { x, y, width, height } of range.getClientRects())
      words.push({
        text: data,
        node: texts.currentNode,
        element: parentElement,
        box: new DOMRect(x, y + 0.2 * height, width, 0.6 * height),
      });
  }
  for (const element of [...scope.querySelectorAll("canvas")].filter(isSeen)) {
    const { x, y } = element.getBoundingClientRect();
    for (const { text, left, top, width, height } of element.words ?? [])
      words.push({ text, element, box: new DOMRect(x + left, y + top, width, height) });
  }

  const seen = words.map(({ text, node = {}, element, box }) => {
    const part = { text: `"${text.trim().slice(0, 40)}"`, node, layer: scope, ...box.toJSON() };
    for (const around of upFrom(element)) {
      const style = getComputedStyle(around);
      if (style.display === "contents" || (style.display === "inline" && around.localName !== "svg")) continue;
      const edge = around.getBoundingClientRect();
      for (const [low, high, overflow] of [
        ["left", "right", style.overflowX],
        ["top", "bottom", style.overflowY],
      ]) {
        if (overflow === "visible" && !around.matches(".card, button, canvas, .top")) continue;
        const isCut = part[low] < part[high] && (part[low] < edge[low] - SLACK || part[high] > edge[high] + SLACK);
        if (isCut && !scrolls(overflow) && style.textOverflow !== "ellipsis")
          faults.add(`${part.text} does not fit in ${nameOf(around)}`);
        [part[low], part[high]] = [Math.max(part[low], edge[low]), Math.min(part[high], edge[high])];
      }
      // What floats has a ground of its own, and may cover the rest.
      if (part.layer === scope && (/sticky|fixed/.test(style.position) || around.matches(".activity")))
        part.layer = around;
      if (style.position === "fixed") break;
    }
    return part;
  });
  for (const [at, a] of seen.entries()) {
    for (const b of seen.slice(at + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (a.node !== b.node && a.layer === b.layer && across > SLACK && down > SLACK)
        faults.add(`${a.text} overlaps ${b.text}`);
    }
  }
  return [...faults];
}
