import type { JSX } from "preact";
import { typeset } from "./typeset.tsx";

export function TableHead({ heads }: { heads: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        {heads.map((head) => (
          <th key={head} scope="col">
            {typeset(head)}
          </th>
        ))}
      </tr>
    </thead>
  );
}
