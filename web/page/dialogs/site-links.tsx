import type { JSX } from "preact";
import { embedBase } from "../state/embed-base.ts";

/** The lab in one file, and the licences, which the build names in the page's head. */
export function SiteLinks(): JSX.Element {
  const notices = document.querySelector<HTMLLinkElement>("link[rel=license]")?.href;
  return (
    <p class="links">
      {location.protocol !== "file:" && (
        <a href={embedBase()} download="hdlab.html">
          Download the lab as one file
        </a>
      )}
      <a href={notices} download="notices.txt">
        Licences
      </a>
    </p>
  );
}
