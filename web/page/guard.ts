// Says why the lab cannot start. The build writes this into the page as a classic script, for old browsers to run.

/** `cause` is for whoever hosts the page. */
declare var cannotStart: (cause: string) => void;
/** Whether this browser has all that the lab uses. */
declare var isAble: boolean;

{
  const root = document.getElementById("app") as HTMLElement;
  const entry = document.querySelector("script[src][type=module]");
  // (module (func (result v128) (i8x16.splat (i32.const 0))))
  const simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  // Of what the lab uses, SIMD came last to Safari, :has() to Firefox, and color-mix() to Chrome.
  window.isAble =
    typeof WebAssembly === "object" &&
    WebAssembly.validate(new Uint8Array(simd)) &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)");

  const isOther = /[?&]embed\b|#(assignment|submission|grading)\b/i.test(location.search + location.hash);
  root.dataset.opens = isOther ? "other" : location.hash.length > 1 ? "link" : "race";

  window.cannotStart = (cause) => {
    const message = document.createElement("p");
    message.className = "fatal";
    message.setAttribute("role", "alert");
    message.textContent = isAble
      ? `The lab could not be loaded. Check your connection and reload; your link is still in the address bar. (${cause})`
      : "This browser is too old to run the lab, or has WebAssembly turned off. " +
        "Open this link in Chrome 111, Firefox 121, Safari 16.4 or a later version.";
    root.textContent = "";
    root.appendChild(message);
  };

  if (!isAble) cannotStart("");
  else if (entry && origin === "null" && !location.pathname.endsWith("/hdlab.html")) {
    // On a disk or in a sandboxed frame the page may not load its modules, but the lab in one file works.
    location.replace(`hdlab.html${location.search}${location.hash}`);
  } else {
    entry?.addEventListener("error", () => cannotStart("A script did not arrive."));
    // A script that was cut short arrives, and then does not parse.
    addEventListener("error", ({ message }) => root.firstChild || cannotStart(message));
  }
}
