// One visit to a formula's box. Every text is applied to the experiment from which the visit began.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Experiment } from "../../lab/document/document.ts";
import { formulaOf, readFormula, untyped, withTyped } from "../../lab/moves/formula-moves.ts";
import { useLab } from "./lab.ts";

/** Text that could not be used. The last good formula stays in force until the box is left. */
export interface Draft {
  text: string;
  error: string;
  position?: number;
}

export interface Typing {
  draft?: Draft;
  type(text: string): void;
  leave(): void;
}

/** For the objective, or with `method` for that method's kinetic energy. */
export function useTyping(method?: number): Typing {
  const lab = useLab();
  const inForce = (): unknown => formulaOf(lab.experiment.value, method)?.expression;
  const [draft, setDraft] = useState<Draft>();
  const began = useRef<Experiment | undefined>(undefined);
  const own = useRef(inForce());
  // Undo, a link or another control has replaced the formula.
  useLayoutEffect(() => {
    if (inForce() === own.current) return;
    own.current = inForce();
    began.current = undefined;
    setDraft(undefined);
  });
  return {
    draft,
    type(text) {
      const { core } = lab.pool;
      began.current ??= lab.experiment.value;
      const reading = readFormula(core, text, method !== undefined, began.current.dimension);
      if ("error" in reading) return setDraft({ text, ...reading });
      lab.say("");
      const error = lab.edit(withTyped(core, began.current, text, reading, method));
      own.current = inForce();
      setDraft(error ? { text, error } : undefined);
    },
    leave() {
      if (draft && began.current && inForce() !== formulaOf(began.current, method).expression) {
        lab.say("");
        lab.edit(untyped(began.current));
        own.current = inForce();
      }
      began.current = undefined;
    },
  };
}
