// Finds room for lines of text between the curves of a plot.
import { least, range } from "d3-array";
import type { Plot } from "./frame-svg.tsx";

const CELL_WIDTH = 6;
/** What it costs to cover a cell of a curve or of other text, and to move by a row, in moves by a column. */
const COST = { curve: 1e3, text: 1e6, row: 8 };

/**
 * Returns a function that places one text after another. It gives the start of the text nearest to the wanted one
 * among those that cover the least.
 */
export function placerIn(
  { left, right, top, bottom }: Plot,
  lineHeight: number,
  lines: [x: number, y: number][][],
): (wanted: [x: number, y: number], width: number) => [x: number, y: number] {
  const columns = Math.max(1, Math.floor((right - left) / CELL_WIDTH));
  const rows = Math.max(1, Math.floor((bottom - top) / lineHeight));
  const rowHeight = (bottom - top) / rows;
  const costs = range(rows).map(() => new Float64Array(columns));
  const inCells = ([x, y]: [number, number]): [number, number] => [(x - left) / CELL_WIDTH, (y - top) / rowHeight];
  for (const line of lines.map((pixels) => pixels.map(inCells))) {
    for (const [at, end] of line.entries()) {
      const start = line[at - 1] ?? end;
      const [[x0, y0], [x1, y1]] = start[0] <= end[0] ? [start, end] : [end, start];
      for (let column = Math.max(0, Math.floor(x0)); column <= Math.min(x1, columns - 1); column++) {
        const heightAt = (x: number): number => y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
        const [from, to] = [column <= x0 ? y0 : heightAt(column), column + 1 >= x1 ? y1 : heightAt(column + 1)];
        const rowOf = (y: number): number => Math.max(0, Math.floor(y));
        const crossed = costs.slice(rowOf(Math.min(from, to)), rowOf(Math.max(from, to) + 1));
        for (const row of crossed) row[column] = COST.curve;
      }
    }
  }
  return (wanted, width) => {
    const [wantedColumn, wantedRow] = inCells(wanted);
    // A cell stays clear on either side.
    const span = Math.min(columns, Math.ceil(width / CELL_WIDTH) + 2);
    const places = costs.flatMap((cells, row) => {
      let covered = cells.subarray(0, span - 1).reduce((total, cost) => total + cost, 0);
      return range(columns - span + 1).map((column) => {
        covered += (cells[column + span - 1] as number) - (cells[column - 1] ?? 0);
        return { row, column, cost: covered + Math.abs(column - wantedColumn) + COST.row * Math.abs(row - wantedRow) };
      });
    });
    const { row, column } = least(places, ({ cost }) => cost) ?? { row: 0, column: 0 };
    costs[row]?.fill(COST.text, column, column + span);
    return [left + (column + 1) * CELL_WIDTH, top + (row + 0.5) * rowHeight];
  };
}
