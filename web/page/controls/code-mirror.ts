// CodeMirror, set up for the language of rules and problems.
import { autocompletion, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentService,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Fault, Word } from "../../lab/document/texts.ts";

const NAME = /\p{L}[\p{L}\d_]*/u;
const OPENS_BLOCK = /^\s*(if|else|elif|elseif|while|for)\b(?!.*:\s*[^\s#])/;
const CLOSES_BLOCK = /^\s*(end|else|elif|elseif)\b/;
const INDENT = 2;
const STYLE_OF = { keyword: "keyword", given: "atom", function: "macroName" };

function languageOf(words: Word[]): Extension {
  const language = StreamLanguage.define({
    token(stream): string | null {
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^(\d+(\.(?!\.)\d*)?|\.\d+)(e[+-]?\d+)?/i)) return "number";
      if (stream.match(/^(ε|∇[fk])/)) return "atom";
      if (!stream.match(new RegExp(`^${NAME.source}`, "u"))) {
        if (!stream.match("..")) stream.next();
        return null;
      }
      const word = words.find(({ name }) => name === stream.current());
      return word && (word.kind !== "function" || stream.peek() === "(") ? STYLE_OF[word.kind] : null;
    },
    // A longer name that begins with "end" takes its indentation back.
    languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*(end|else|elif)\w?$/ },
  });
  const indentation = indentService.of((context, position) => {
    const line = context.lineAt(position, 1);
    const above = context.lineAt(context.simulatedBreak === position ? position : Math.max(0, line.from - 1), -1);
    const change = Number(OPENS_BLOCK.test(above.text)) - Number(CLOSES_BLOCK.test(line.text));
    return Math.max(0, context.countColumn(above.text, above.text.search(/\S|$/)) + INDENT * change);
  });
  return [language, indentation, indentOnInput()];
}

const highlighting = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.keyword, fontWeight: "700" },
  { tag: tags.number, color: "var(--good)" },
  { tag: tags.atom, color: "var(--accent)", fontWeight: "600" },
  { tag: tags.macroName, color: "var(--accent)" },
]);

const theme = EditorView.theme({
  "&": { maxHeight: "24em" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--text)", minHeight: "4.5em" },
  ".cm-gutters": { background: "none", border: "none", color: "var(--muted)" },
  ".cm-tooltip": {
    maxWidth: "min(26em, 92vw)",
    border: "1px solid var(--line)",
    borderRadius: "6px",
    background: "var(--surface)",
    boxShadow: "var(--shadow)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxHeight: "13em", maxWidth: "100%", fontFamily: "inherit" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px", whiteSpace: "normal" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-completionDetail": { margin: "0", fontStyle: "normal" },
  ".help, .cm-diagnostic": { font: "0.75rem / 1.3 system-ui, sans-serif" },
  ".cm-tooltip-hover .help": { padding: "4px 8px" },
});

function helpLine(text: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className: "help", textContent: text });
}

/** Completion, and the same line of help under the pointer. */
function helpFrom(words: () => Word[]): Extension {
  const source: CompletionSource = (context) => {
    const typed = context.matchBefore(NAME);
    if (context.matchBefore(/#.*/) || (!context.explicit && (typed?.text.length ?? 0) < 2)) return null;
    const options = words().map(({ name, kind, arguments: list, help }) => ({
      label: name,
      detail: kind === "function" ? `(${list})` : undefined,
      apply: kind === "function" ? `${name}(` : name,
      help,
    }));
    const matching = options.filter(({ label }) => label.startsWith(typed?.text ?? "") && label !== typed?.text);
    return { from: typed?.from ?? context.pos, options: matching };
  };
  return [
    autocompletion({
      override: [source],
      icons: false,
      // Enter after a name ends the line, unless an arrow key has chosen from the list.
      selectOnOpen: false,
      addToOptions: [{ position: 90, render: (option) => helpLine((option as Completion & Word).help) }],
    }),
    hoverTooltip(({ state }, position) => {
      const range = state.wordAt(position);
      const word = range && words().find(({ name }) => name === state.sliceDoc(range.from, range.to));
      return word
        ? { pos: range.from, end: range.to, above: true, create: () => ({ dom: helpLine(word.help) }) }
        : null;
    }),
  ];
}

/** Left to itself, Chrome replaces a selection with styled elements, which the security policy reports as a fault. */
const plainReplacing = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

const fromOutside = Annotation.define<true>();

interface Options {
  text: string;
  label: string;
  /** The language's own words, and the names that this text has besides. */
  vocabulary: Word[];
  ownWords(): Word[];
  onType(text: string): void;
}

export class CodeMirror {
  private readonly view: EditorView;

  constructor(host: HTMLElement, { text, label, vocabulary, ownWords, onType }: Options) {
    // In a shadow root CodeMirror's styles need no <style> element, which the page's security policy forbids.
    const root = host.attachShadow({ mode: "open" });
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      languageOf(vocabulary),
      syntaxHighlighting(highlighting),
      helpFrom(() => [...ownWords(), ...vocabulary]),
      theme,
      plainReplacing,
      // Tab is not bound, so it moves the focus on.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) onType(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ doc: text, extensions, parent: root, root });
  }

  show(text: string): void {
    const { doc } = this.view.state;
    if (doc.toString() === text) return;
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      annotations: [fromOutside.of(true), isolateHistory.of("full")],
    });
  }

  underline(error: Fault | undefined, remarks: Fault[]): void {
    const { state } = this.view;
    const marks = (faults: Fault[], severity: Diagnostic["severity"]): Diagnostic[] =>
      faults.flatMap(({ message, position }) => {
        if (position === undefined) return [];
        const from = Math.min(position, state.doc.length);
        const to = Math.min(Math.max(state.wordAt(from)?.to ?? 0, from + 1), state.doc.lineAt(from).to);
        return { from, to, severity, message };
      });
    this.view.contentDOM.setAttribute("aria-invalid", String(error !== undefined));
    this.view.dispatch(setDiagnostics(state, [...marks(error ? [error] : [], "error"), ...marks(remarks, "warning")]));
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }
}
