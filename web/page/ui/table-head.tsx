import type { JSX } from "preact";
import { unbroken } from "./unbroken.tsx";

export function TableHead({ heads }: { heads: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        {heads.map((head) => (
          <th key={head} scope="col">
            {unbroken(head)}
          </th>
        ))}
      </tr>
    </thead>
  );
}
