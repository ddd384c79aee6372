/** What the build tells the service worker. */
export interface Release {
  /** The text of index.html. The host's may already be that of a later release. */
  page: string;
  /** Workbox's entries. `integrity` keeps out whatever else a host answers with, as it may during an upload. */
  files: { url: string; revision: null; integrity: string }[];
}
