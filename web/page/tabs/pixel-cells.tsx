// The cells of a large map as a bitmap, painted in slices. As paths they would hold up the page.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CellPaths, type CellsProps, eachRun, paintOf } from "../../lab/figures/map-svg.tsx";
import { inSlices } from "../../lab/tables/slices.ts";

/** Fills with a pattern stay paths. The rest are written as #rrggbb. */
async function paint({ map, plot }: CellsProps, signal: AbortSignal): Promise<JSX.Element> {
  const { columns: width, rows: height } = map;
  const pixels = new ImageData(width, height);
  const view = new DataView(pixels.data.buffer);
  const patterned = new CellPaths(plot);
  let column = 0;
  await inSlices(() => {
    eachRun(map, column, (fill, first, end) => {
      const paint = paintOf(map, fill);
      if (paint !== fill) return patterned.add(paint, column, first, end);
      const colour = Number.parseInt(fill.slice(1), 16) * 256 + 255;
      for (let row = first; row < end; row++) view.setUint32(4 * ((height - 1 - row) * width + column), colour);
    });
    return ++column === width;
  }, signal);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  return (
    <>
      <image
        href={canvas.toDataURL()}
        x={plot.left}
        y={plot.top}
        width={plot.right - plot.left}
        height={plot.bottom - plot.top}
        preserveAspectRatio="none"
        style={{ imageRendering: "pixelated" }}
      />
      {patterned.elements()}
    </>
  );
}

export function PixelCells({ map, plot }: CellsProps): JSX.Element | null {
  const [painted, setPainted] = useState<JSX.Element | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    paint({ map, plot }, signal).then(setPainted, (error) => signal.aborted || reportError(error));
    return () => controller.abort();
  }, [map, plot]);
  return painted;
}
