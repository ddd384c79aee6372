import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { formatCount } from "../../lab/document/wording.ts";
import { Dialog } from "../ui/dialog.tsx";

/** What the largest QR code holds, in bytes. A link's `#` rules out the denser mode for letters and digits. */
const CAPACITY = 2953;
/** Past this many squares a side, each gets under 8 pixels of a 1080-line projector. */
const DENSE = 135;
/** The blank margin that the standard asks for, in squares. */
const QUIET_ZONE = 4;

export function QrCode({ link }: { link: string }): JSX.Element {
  const [isLarge, setLarge] = useState(false);
  const code = useMemo(() => {
    if (link.length > CAPACITY) return undefined;
    // The least error correction gives the largest squares, and a screen has no scratches.
    const { size, data } = encode(link, { ecc: "L", border: QUIET_ZONE });
    return {
      size,
      squares: data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
    };
  }, [link]);
  if (!code) {
    return (
      <p class="hint">
        This link is too long for a QR code: it has {formatCount(link.length)} characters, and a code holds{" "}
        {formatCount(CAPACITY)}.
      </p>
    );
  }
  const picture = (className?: string): JSX.Element => (
    <svg
      class={className}
      viewBox={`0 0 ${code.size} ${code.size}`}
      role="img"
      aria-label="The link as a QR code"
      shape-rendering="crispEdges"
    >
      <rect width={code.size} height={code.size} fill="#fff" />
      <path d={code.squares} fill="#000" />
    </svg>
  );
  return (
    <div class="qr">
      {picture()}
      <div class="stack">
        <p class="hint">
          The same link, for phones in a lecture hall.
          {code.size > DENSE &&
            " This code is dense, and hard to scan from afar. Shorter notes and fewer methods make it coarser."}
        </p>
        <button type="button" onClick={() => setLarge(true)}>
          Show the code large
        </button>
      </div>
      {isLarge && (
        <Dialog title="Scan to open" onClose={() => setLarge(false)}>
          {picture("qr-large")}
        </Dialog>
      )}
    </div>
  );
}
