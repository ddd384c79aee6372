import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { MapFigure } from "../../lab/figures/map.ts";
import { mapDrawing } from "../../lab/figures/map-svg.tsx";
import { onArrow } from "../ui/arrows.tsx";
import { theme } from "../ui/theme.ts";
import { useSize } from "../ui/use-size.ts";
import { PixelCells } from "./pixel-cells.tsx";

const MOST_VECTOR_CELLS = 100 * 100;

interface SweepMapProps {
  map: MapFigure;
  /** Where the experiment's own values lie, in cells. */
  present: number[];
  onOpen(cell: number): void;
}

export function SweepMap({ map, present, onOpen }: SweepMapProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const palette = theme.value;
  const { scale } = palette;
  const width = Math.min(useSize(element).width / scale, 760);
  const {
    plot,
    width: drawnWidth,
    height,
    content,
  } = useMemo(
    () =>
      mapDrawing(
        map,
        palette,
        Math.max(width, 300),
        width < 400 ? 310 : 360,
        map.columns * map.rows > MOST_VECTOR_CELLS ? PixelCells : undefined,
      ),
    [map, palette, width],
  );
  const [pointed, setPointed] = useState<[number, number]>();
  const within = ([column, row]: [number, number]): boolean =>
    column >= 0 && column < map.columns && row >= 0 && row < map.rows;
  const cellOf = (place: [number, number] | undefined): number | undefined =>
    place && within(place) ? place[0] * map.rows + place[1] : undefined;
  const cell = cellOf(pointed);

  // A click has whole pixels and a move fractions of one, and both must mean the same cell.
  const placeUnder = ({ currentTarget, clientX, clientY }: MouseEvent): [number, number] => {
    const box = (currentTarget as Element).getBoundingClientRect();
    return [
      Math.floor((((Math.floor(clientX) - box.left) / scale - plot.left) / (plot.right - plot.left)) * map.columns),
      Math.floor(((plot.bottom - (Math.floor(clientY) - box.top) / scale) / (plot.bottom - plot.top)) * map.rows),
    ];
  };
  const press = (event: KeyboardEvent): void =>
    onArrow(event, ([right, down]) => {
      const next: [number, number] =
        pointed && within(pointed) ? [pointed[0] + right, pointed[1] - down] : [map.columns >> 1, map.rows >> 1];
      if (within(next)) setPointed(next);
    });
  // A click from the keyboard has no place of its own.
  const open = (event: MouseEvent): void => {
    const chosen = event.detail === 0 ? cell : cellOf(placeUnder(event));
    if (chosen !== undefined) onOpen(chosen);
  };
  const [presentX = Number.NaN, presentY = Number.NaN] = present;
  return (
    <div ref={element}>
      <div class="map">
        <svg
          width={drawnWidth * scale}
          height={height * scale}
          viewBox={`0 0 ${drawnWidth} ${height}`}
          aria-hidden="true"
        >
          {content}
          {pointed && cell !== undefined && (
            <path
              d={`M${plot.xAt(pointed[0])} ${plot.yAt(pointed[1])}H${plot.xAt(pointed[0] + 1)}V${plot.yAt(pointed[1] + 1)}H${plot.xAt(pointed[0])}z`}
              fill="none"
              stroke="#ff3b6b"
              stroke-width={2}
            />
          )}
          {!Number.isNaN(presentX + presentY) && (
            <circle
              cx={plot.xAt(presentX)}
              cy={plot.yAt(presentY)}
              r={4.5}
              fill="#fff"
              stroke="#000"
              stroke-width={2}
            />
          )}
        </svg>
        <button
          type="button"
          class="map-cover"
          aria-label="The sweep's map. Arrow keys pick a cell, and Enter opens its run."
          onPointerMove={(event) => setPointed(placeUnder(event))}
          onPointerDown={(event) => setPointed(placeUnder(event))}
          onKeyDown={press}
          onClick={open}
        />
      </div>
      <p class="hint readout" aria-live="polite">
        {cell === undefined
          ? "A click on a cell opens that run in the other charts. The ring marks the present values."
          : map.describe(cell)}
      </p>
    </div>
  );
}
