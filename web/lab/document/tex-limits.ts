// What anybody's TeX may not ask of the typesetter.

/**
 * Definitions can double a formula's size at each use, and so can the commands whose argument Temml builds twice.
 * References and labels become links and ids.
 */
const REFUSED =
  /\\(?:[egx]?def|(?:future)?let|(?:new|renew|provide)command|(?:math)?llap|cancelto|bordermatrix|equilibrium\w+|ce|(?:eq)?ref|label)(?![a-zA-Z])/;
/** `alignat` makes as many columns as its argument says. */
const UNKNOWN_ENVIRONMENT =
  /\\begin(?!\s*\{(?:\w*matrix|[dr]?cases|array|align(?:ed)?|gather(?:ed)?|split|equation)\*?\})\{?\w*\}?/;

/** Short rows are padded, so a few characters can ask for a vast matrix. */
function hasTooManyCells(tex: string): boolean {
  return tex.split("&").length * tex.split(/\\(?:\\|cr|newline)/).length > 4 * tex.length + 1;
}

export function faultOfTex(tex: string): string | undefined {
  const refused = REFUSED.exec(tex) ?? UNKNOWN_ENVIRONMENT.exec(tex);
  if (refused) return `${refused[0]} is not available here.`;
  return hasTooManyCells(tex) ? "This matrix is too large." : undefined;
}
