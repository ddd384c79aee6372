/**
 * The address that an `<iframe>` should load, with no query or fragment. It is the lab in one file, since a sandboxed
 * frame has no origin, and so may not load a site's modules or workers.
 */
export function embedBase(): string {
  const address = new URL(import.meta.env.MODE === "one-file" ? "" : "hdlab.html", location.href);
  address.search = "";
  return address.href;
}
