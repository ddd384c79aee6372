const sorted = (_: string, value: unknown): unknown =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** JSON that does not depend on the order of an object's fields. */
export const canonicalJson = (value: unknown): string => JSON.stringify(value, sorted);
