import type { JSX } from "preact";
import { name } from "../../../lab/course/schema.ts";
import { BoxField } from "../../controls/fields.tsx";
import { useJob } from "../../state/use-job.ts";
import { linkButton } from "../../ui/link-button.tsx";
import { idLike, keptDrafts } from "../common/drafts.ts";

interface IdProps {
  id: string;
  draftKey: string;
  onChange(id: string): void;
}

export function IdField({ id, draftKey, onChange }: IdProps): JSX.Element {
  const { value: isShared, isCurrent } = useJob(`${draftKey} ${id}`, async () =>
    (await keptDrafts()).some(({ key, assignment }) => key !== draftKey && assignment.id === id),
  );
  const enter = (typed: string): string | undefined => {
    const { data, error } = name.safeParse(typed.trim());
    if (error) return `The id ${error.issues[0]?.message}.`;
    if (data !== id) onChange(data);
  };
  return (
    <>
      <BoxField wide label="Assignment's id" text={id} onEnter={enter} />
      <p class="hint">
        Each class needs its own id, which determines the variants and keeps its marks apart. Keep the id when you make
        a correction.{" "}
        {isShared && isCurrent && <b>Another copy in this browser has this id, so the two are graded as one class. </b>}
        {linkButton("New id for another class", () => onChange(idLike(id)))}
      </p>
    </>
  );
}
