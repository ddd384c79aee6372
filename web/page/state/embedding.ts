const choice = new URLSearchParams(location.search).get("embed");

/** True for the compact figure that goes in another page's frame. */
export const isEmbedded = choice !== null;

/** The views and the controls that its author picked. See docs/use/embedding.md. */
export const embeddedParts: string[] = choice?.split(",") ?? [];
