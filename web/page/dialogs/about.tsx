import thumbnails from "virtual:thumbnails";
import { range } from "d3-array";
import type { JSX } from "preact";
import { version } from "../../../package.json";
import { opening } from "../../lab/examples/opening.ts";
import { type Thumbnail, ThumbnailContent } from "../../lab/figures/thumbnail-svg.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { linkButton } from "../ui/link-button.tsx";
import { theme } from "../ui/theme.ts";
import { SiteLinks } from "./site-links.tsx";
import "../style/about.css";

/** The graph of |p|^power from −1 to 1, in a box 120 wide whose floor is at 108. */
const graphOf = (power: number): string =>
  `M${range(-40, 41)
    .map((at) => [60 + at * 1.4, (108 - 92 * Math.abs(at / 40) ** power).toFixed(1)])
    .join(" ")}`;

function Idea(): JSX.Element {
  const palette = { ...theme.value, scale: 1 };
  const race = thumbnails[opening.id] as Thumbnail;
  const [matched, ordinary] = race.lines.map(({ colour }) => palette.colourOf(colour));
  return (
    <figure class="idea">
      <div>
        <svg viewBox="0 0 120 120" role="img" aria-label="A bowl with a very flat floor, and a ball in it">
          <path d={graphOf(4)} fill="none" stroke={palette.muted} stroke-width={2} />
          <circle cx={33} cy={93.5} r={6} fill={palette.text} />
        </svg>
        <p>A flat floor hardly pushes the ball.</p>
      </div>
      <div>
        <svg viewBox="0 0 120 120" role="img" aria-label="A round kinetic energy and a pointed one" fill="none">
          <path d={graphOf(2)} stroke={ordinary} stroke-width={2} />
          <path d={graphOf(4 / 3)} stroke={matched} stroke-width={2} />
          <text x={60} y={44} text-anchor="middle" fill={matched}>
            matched
          </text>
          <text x={120} y={114} text-anchor="end" fill={ordinary}>
            ordinary
          </text>
        </svg>
        <p>A pointed energy turns a small push into speed.</p>
      </div>
      <div>
        <svg viewBox="0 0 240 120" role="img" aria-label="Hamiltonian descent's error falls far below the others'">
          <ThumbnailContent thumbnail={race} palette={palette} />
          {race.lines.map(({ name, colour, end: [, y = 0] = [] }, at) => (
            <text
              key={name}
              x={at === 0 ? 168 : 224}
              y={at === 0 ? y + 14 : at === 1 ? y + 14 : y - 8}
              text-anchor="end"
              fill={palette.colourOf(colour)}
            >
              {name}
            </text>
          ))}
        </svg>
        <p>So the error keeps falling at a steady rate, here on a logarithmic scale.</p>
      </div>
    </figure>
  );
}

const outward = (address: string, text: string): JSX.Element => (
  <a href={address} target="_blank" rel="noopener noreferrer">
    {text}
  </a>
);

export function AboutDialog({ onClose }: { onClose(): void }): JSX.Element {
  // The one file may have been copied away from its site.
  const isSite = import.meta.env.MODE !== "one-file";
  const startLesson = (): void => {
    onClose();
    location.hash = "lesson-flat-1";
  };
  const citation = [
    "@software{hdlab,",
    "  title   = {Hamiltonian Descent Lab},",
    "  author  = {{The hdlab authors}},",
    `  version = {${version}},`,
    ...(isSite ? [`  url     = {${new URL(".", location.href)}},`] : []),
    "}",
  ];
  return (
    <Dialog title="About the lab" onClose={onClose}>
      <div class="about">
        <p>
          Many methods find the lowest point of a function by rolling a ball down it. Where the function is very flat or
          very steep, an ordinary ball crawls or flies off. <b>Hamiltonian descent</b> changes the ball's kinetic
          energy, which is the rule that turns momentum into speed, to match the shape of the function.
        </p>
        <Idea />
        <p>
          The lab lets you try this on any function, against the usual methods. Everything runs in your browser, and a
          link gives its reader the same numbers. The {linkButton("first lesson", startLesson)} starts from the
          beginning.{" "}
          {isSite ? (
            <>
              The {outward("manual/index.html", "manual")} has a {outward("manual/use/tour.html", "tour for visitors")}{" "}
              and {outward("manual/teach/tour.html", "one for instructors")}.
            </>
          ) : (
            "The manual is on the lab's site, and is not part of this file."
          )}
        </p>
        <h3>The papers</h3>
        <ul class="stack">
          <li>
            Chris J. Maddison, Daniel Paulin, Yee Whye Teh, Brendan O'Donoghue and Arnaud Doucet,{" "}
            {outward("https://arxiv.org/abs/1809.05042", "Hamiltonian Descent Methods")}, 2018, introduces the methods.
          </li>
          <li>
            Jaivardhan Kapoor and Harshvardhan,{" "}
            {outward(
              "https://github.com/jaivardhankapoor/ee609",
              "A Stochastic Extension of Hamiltonian Descent Methods",
            )}{" "}
            (the link leads to its code), adds noise. The figures and theorems that the lab cites are this paper's.
          </li>
        </ul>
        <h3>How to cite</h3>
        <p>Please cite both papers and the lab. Add the link from Share, so that readers can run your experiment.</p>
        <pre>{citation.join("\n")}</pre>
        <SiteLinks />
      </div>
    </Dialog>
  );
}
