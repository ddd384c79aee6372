import type { JSX } from "preact";
import type { Pool } from "../engine/pool.ts";

export async function openCoursePage(_pool: Pool): Promise<JSX.Element> {
  return <p class="fatal">This version cannot open assignments.</p>;
}
