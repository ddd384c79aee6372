// A page of nothing but Markdown, for markdown.test.ts.
import { h, render } from "preact";
import { Markdown } from "../../web/page/ui/markdown.tsx";

globalThis.show = (text) => render(h(Markdown, { text }), document.body);
