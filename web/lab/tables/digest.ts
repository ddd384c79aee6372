// Tells one table from another. Saved links hold it, so it must never change; docs/use/regression.md specifies it.

import { inSlices } from "./slices.ts";
import type { Table } from "./table.ts";

const VALUES_AT_ONCE = 1 << 16;

function mixed(state: number, word: number, factor: number): number {
  const product = Math.imul(state ^ word, factor);
  return product ^ (product >>> 15);
}

export async function digestOf({ columns, rows, values }: Table): Promise<string> {
  const state = Int32Array.of(1, 2);
  const absorb = (numbers: Float64Array): void => {
    const bits = new DataView(new ArrayBuffer(8));
    let [a, b] = state as unknown as [number, number];
    for (let at = 0; at < numbers.length; at++) {
      const value = numbers[at] as number;
      // No table holds ∞, so it stands for every NaN. Adding 0 turns -0 into 0.
      bits.setFloat64(0, Number.isNaN(value) ? Number.POSITIVE_INFINITY : value + 0, true);
      a = mixed(a, bits.getInt32(0, true), 0x9e3779b1) + b;
      b = mixed(b, bits.getInt32(4, true), 0x85ebca6b);
      a = mixed(a, b, 0x9e3779b1);
      b = mixed(b, a, 0x85ebca6b);
    }
    state.set([a, b]);
  };
  const head = JSON.stringify([rows, columns.map(({ name, levels }) => [name, levels ?? []])]);
  absorb(Float64Array.from(new TextEncoder().encode(head)));
  let done = 0;
  await inSlices(() => {
    absorb(values.subarray(done, done + VALUES_AT_ONCE));
    done += VALUES_AT_ONCE;
    return done >= values.length;
  });
  return Array.from(state, (word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
