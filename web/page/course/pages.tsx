import type { JSX } from "preact";
import { inPageWords } from "../../lab/document/control-names.ts";
import { Refusal } from "../../lab/document/document.ts";
import type { Pool } from "../../lab/workers/pool.ts";
import { CourseHeader } from "./common/header.tsx";

export async function openCoursePage(pool: Pool): Promise<JSX.Element> {
  try {
    if (/^#grading/i.test(location.hash)) return await (await import("./desk/page.tsx")).openDesk(pool);
    return await (await import("./student/page.tsx")).openStudentPage(pool);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return (
      <>
        <CourseHeader title="Hamiltonian Descent Lab" />
        <main class="sheet">
          <h2>This could not be opened</h2>
          <p role="alert">{inPageWords(pool.core.catalog, error.message)}</p>
        </main>
      </>
    );
  }
}
