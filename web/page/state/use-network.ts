import type { Experiment } from "../../lab/document/document.ts";
import { type ShownMethod, shownMethods } from "../../lab/figures/convergence.ts";
import { useLab } from "./lab.ts";

/** The network whose results are on show, which may be an earlier one than the document's. */
export function useTrainedNetwork(): { experiment?: Experiment; methods: ShownMethod[] } {
  const lab = useLab();
  const experiment = lab.results.value?.experiment;
  return experiment?.objective.kind === "network"
    ? { experiment, methods: shownMethods(lab.catalog, experiment) }
    : { methods: [] };
}
