// A document's values by dotted path, such as "methods.0.stepSize".

type Node = Record<string, unknown>;

export function valueAt(document: object, path: string): unknown {
  return path
    .split(".")
    .reduce<unknown>((node, key) => (Object.hasOwn(Object(node), key) ? (node as Node)[key] : undefined), document);
}

export function withValue<T>(document: T, path: string, value: unknown): T {
  const [key = "", ...rest] = path.split(".");
  const inner = rest.length > 0 ? withValue((document as Node)[key], rest.join("."), value) : value;
  return (Array.isArray(document) ? document.with(Number(key), inner) : { ...document, [key]: inner }) as T;
}
