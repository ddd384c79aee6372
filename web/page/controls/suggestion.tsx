import type { JSX } from "preact";
import type { Profile, Suggestion } from "../../lab/document/analyses.ts";
import type { Kinded } from "../../lab/document/document.ts";
import { exponentText } from "../../lab/document/typed-numbers.ts";
import { withKineticEnergy } from "../../lab/moves/moves.ts";
import { useLab } from "../state/lab.ts";
import { useAnalysis } from "../state/use-runs.ts";
import { Dialog } from "../ui/dialog.tsx";

/** The exponents at one end: one, or the two that the flattest and the steepest directions give. */
export function exponentsAt(profile: Profile, end: "near" | "far"): string {
  const exponents = [profile.least[end], profile.greatest[end]].filter(Number.isFinite).sort((a, b) => a - b);
  return [...new Set(exponents.map(exponentText))].join(" to ") || "not measured";
}

const VERDICTS: Record<Exclude<Suggestion["verdict"], "matched">, string> = {
  "direction-dependent":
    "The exponents differ by direction, as in x² + y⁴. That needs a k for each direction, which you can type as a formula; no single power fits.",
  linear: "f grows only linearly somewhere, so its conjugate is infinite and no power fits.",
  sublinear: "f grows more slowly than linearly somewhere, so no power fits.",
  exponential: "f grows faster than any power, so no power fits.",
  bounded: "f levels off far away, so no power fits.",
  "flat-direction": "f stays flat along some direction: its minimum is not a single point.",
  unmeasured: "Rounding, or the edge of f's domain, leaves too little to measure.",
  "no-minimum": "No minimum was found, so there is no growth to measure.",
};

function Findings({
  suggestion: { f, verdict, minimum, kinetic },
  onUse,
}: {
  suggestion: Suggestion;
  onUse(): void;
}): JSX.Element {
  return (
    <>
      {f && (
        <p>
          Measured along several directions from {minimum.status === "stated" ? "the minimum" : "an estimated minimum"},
          f's exponent is <b>{exponentsAt(f, "near")}</b> near it and <b>{exponentsAt(f, "far")}</b> far away.
        </p>
      )}
      {verdict === "matched" ? (
        <p>
          The conjugate exponents, with 1/a + 1/b = 1, give{" "}
          <b>
            power tails with a = {exponentText(kinetic.near as number)} and A = {exponentText(kinetic.far as number)}
          </b>
          .
        </p>
      ) : (
        <p>
          {VERDICTS[verdict]} The <b>relativistic</b> energy is a safe fallback, as it bounds the speed. It is not
          matched to f.
        </p>
      )}
      {f?.convex.status === "violated" && <p>f is not convex, so the theory does not cover it whatever k is.</p>}
      <p>
        <button type="button" class="primary" onClick={onUse}>
          Use {verdict === "matched" ? "it" : "the fallback"} in the Hamiltonian methods
        </button>
      </p>
    </>
  );
}

export function SuggestionDialog({ onClose }: { onClose(): void }): JSX.Element {
  const lab = useLab();
  const { value: suggestion } = useAnalysis("suggestion", {}, lab.experiment.value);
  const use = (): void => {
    lab.editOrSay(withKineticEnergy(lab.catalog, lab.experiment.value, suggestion?.kinetic as Kinded));
    onClose();
  };
  return (
    <Dialog title="Suggest a kinetic energy" onClose={onClose}>
      {suggestion ? <Findings suggestion={suggestion} onUse={use} /> : <p role="status">Measuring how f grows…</p>}
    </Dialog>
  );
}
