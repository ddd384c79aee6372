import { signal } from "@preact/signals";
import type { JSX } from "preact";

/** What stands beside the lab: the assignment editor, while it is open. */
export const sidePanel = signal<JSX.Element | null>(null);
