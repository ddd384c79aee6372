import type { JSX } from "preact";
import type { Subject } from "../../lab/export/subject.ts";
import { sweepMap } from "../../lab/figures/map.ts";
import { PRINT } from "../../lab/figures/palette.ts";
import { curvesReading, fitReading, mapReading, planeReading, type Reading } from "../../lab/figures/reading.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Label } from "../ui/labels.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { TableHead } from "../ui/table-head.tsx";
import "../style/dialogs.css";

function readingOf({ curves, zoom, plane, fit, sweep }: Subject): Reading {
  if (curves) return curvesReading(curves, zoom);
  if (plane) return planeReading(plane);
  if (fit) return fitReading(fit);
  const { data, figure, method } = sweep as NonNullable<Subject["sweep"]>;
  return mapReading(sweepMap(data, figure, method, PRINT), data.grid.first, data.grid.second);
}

export function ReadingDialog({ subject, onClose }: { subject: Subject; onClose(): void }): JSX.Element {
  const { summary, caption, heads, rows } = readingOf(subject);
  return (
    <Dialog title={`The ${subject.name} chart in words and numbers`} onClose={onClose}>
      <ul class="stack summary">
        {summary.map((sentence) => (
          <li key={sentence}>
            <Label text={sentence} />
          </li>
        ))}
      </ul>
      <Scroller label="The chart's numbers" class="numbers">
        <table class="figures">
          <caption class="hint">{caption}</caption>
          <TableHead heads={heads} />
          <tbody>
            {rows.map(([head = "", ...cells], row) => (
              <tr key={row}>
                <th scope="row">
                  <Label text={head} />
                </th>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Dialog>
  );
}
