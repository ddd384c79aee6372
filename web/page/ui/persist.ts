/** Asks the browser not to clear the site's storage by itself. It may refuse, so nothing is promised on it. */
export function askToPersist(): void {
  // A page without HTTPS has no `storage`, and a sandboxed frame is refused.
  navigator.storage?.persist().catch(() => {});
}
