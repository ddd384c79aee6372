import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { named } from "../../lab/document/catalog.ts";
import { ownDataOf } from "../../lab/document/document.ts";
import { fileOf } from "../../lab/links/file.ts";
import { Problem } from "../controls/fields.tsx";
import { discard, type Kept, keep, listKept, textOfKept, watchKept } from "../state/kept.ts";
import { useLab } from "../state/lab.ts";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { focusNeighbour } from "../ui/focus.ts";
import { IconButton } from "../ui/icon.tsx";
import { askToPersist } from "../ui/persist.ts";
import { SiteLinks } from "./site-links.tsx";
import "../style/dialogs.css";

const FULL = "This browser's storage is full, so nothing was kept. Delete a kept experiment, or save a file.";
const BLOCKED = "This browser does not let the page use its storage, so nothing can be kept here. Save a file instead.";

export function SaveButton({ isPrimary }: { isPrimary?: boolean }): JSX.Element {
  const { pool, experiment } = useLab();
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : ""}
      onClick={() => download(fileOf(pool.data.attach(experiment.value)))}
    >
      {ownDataOf(experiment.value) ? "Save as a file, with my table" : "Save as a file"}
    </button>
  );
}

function KeptExperiments({ onOpened }: { onOpened(): void }): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const suggested = experiment.title ?? named(lab.catalog.objective, experiment.objective.kind).title;
  const [list, setList] = useState<Kept[]>();
  const [status, setStatus] = useState<{ done?: string; problem?: string }>({});
  const fail = (error: Error | null): void =>
    setStatus({ problem: error?.name === "QuotaExceededError" ? FULL : BLOCKED });
  useEffect(() => {
    const refresh = (): void => void listKept().then(setList, fail);
    refresh();
    return watchKept(refresh);
  }, []);

  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const name = String(new FormData(event.target as HTMLFormElement).get("name")).trim() || suggested;
    askToPersist();
    keep(lab.pool, experiment, name).then(() => setStatus({ done: `Kept as “${name}”.` }), fail);
  };
  const open = (kept: Kept): void =>
    void textOfKept(lab.pool, kept).then((text) => {
      onOpened();
      return lab.load(text);
    }, fail);
  const remove = (kept: Kept): void => {
    if (!confirm(`Delete “${kept.name}” for good?`)) return;
    focusNeighbour();
    discard(kept).then(() => setStatus({ done: `Deleted “${kept.name}”.` }), fail);
  };
  return (
    <>
      <h3>Kept in this browser</h3>
      <form class="row" onSubmit={submit}>
        <label>
          Name <input type="text" name="name" autocomplete="off" maxLength={200} placeholder={suggested} />
        </label>
        <button type="submit" class="primary">
          Keep
        </button>
      </form>
      <Problem text={status.problem} />
      <p class="hint" role="status">
        {status.done ??
          "A browser may clear them, as Safari does after a week without a visit. For anything that matters, save a file too."}
      </p>
      <ul class="choices kept" aria-label="Kept experiments">
        {list?.map((kept) => (
          <li key={kept.id}>
            <button type="button" onClick={() => open(kept)}>
              <b>{kept.name}</b>
              <span>
                {new Date(kept.keptAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
                {kept.hasTable && " · with your table"}
              </span>
            </button>
            <IconButton icon="remove" label={`Delete ${kept.name}`} onClick={() => remove(kept)} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function FilesDialog({ onChoose, onClose }: { onChoose(): void; onClose(): void }): JSX.Element {
  return (
    <Dialog title="Files" onClose={onClose}>
      <div class="options">
        <button type="button" onClick={onChoose}>
          Open a file
        </button>
        <SaveButton />
        <p class="hint">An experiment, an assignment or a table. You can also drop one on the page.</p>
      </div>
      {!useLab().rules && <KeptExperiments onOpened={onClose} />}
      <SiteLinks />
    </Dialog>
  );
}
