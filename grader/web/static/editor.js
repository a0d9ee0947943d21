// CodeMirror, set up for one piece of a file, with marks beside its lines.

import * as cm from "/codemirror/index.js";

const python = await cm.languages.find((language) => language.name === "Python").load();
const SIGNS = { true: "✓", false: "✗", unread: "?" };
const PLACEHOLDERS = { derivation: "Write your first step here.", question: "Write your answer here." };
const setMarks = cm.StateEffect.define();
const fromFile = cm.Annotation.define();

// The bundle exports no syntax tags, so they are taken from a style that has them, and given our colours.
const COLOURS = { keyword: "violet", string: "green", number: "yellow", comment: "muted",
  "function(variableName)": "accent" };
const tags = cm.oneDarkHighlightStyle.specs.flatMap((spec) => spec.tag);
const colours = cm.HighlightStyle.define(
  tags.filter((tag) => tag in COLOURS).map((tag) => ({ tag, color: `var(--${COLOURS[tag]})` })),
);

class Sign extends cm.GutterMarker {
  constructor(verdict) {
    super();
    this.verdict = this.elementClass = verdict;
  }

  toDOM() {
    return document.createTextNode(SIGNS[this.verdict]);
  }
}

// A field of ranges, each made from a line's verdict. They move with their lines.
function markField(make, provide) {
  return cm.StateField.define({
    create: () => cm.RangeSet.empty,
    update(ranges, transaction) {
      const marks = transaction.effects.find((effect) => effect.is(setMarks))?.value;
      if (!marks) return ranges.map(transaction.changes);
      return cm.RangeSet.of(marks.map(([at, verdict]) => make(verdict).range(at)), true);
    },
    provide,
  });
}

const signs = markField((verdict) => new Sign(verdict), (field) =>
  cm.gutter({ class: "signs", markers: (view) => view.state.field(field) }));
const tints = markField((verdict) => cm.Decoration.line({ class: verdict }), (field) =>
  cm.EditorView.decorations.from(field));

export class Editor {
  #numbers = new cm.Compartment();
  #firstLine = 0;

  constructor(parent, { text, label, kind, onEdit, onCheck }) {
    const check = () => (onCheck(), true);
    const keys = ["Ctrl-Enter", "Mod-Enter"].map((key) => ({ key, run: check }));
    const forCode = [python, cm.indentUnit.of("    "), cm.indentOnInput(), cm.syntaxHighlighting(colours),
      cm.keymap.of([cm.indentWithTab])];
    this.view = new cm.EditorView({
      parent,
      doc: text,
      extensions: [
        cm.keymap.of([...keys, ...cm.defaultKeymap, ...cm.historyKeymap]),
        kind === "function" ? forCode : cm.placeholder(PLACEHOLDERS[kind]),
        this.#numbers.of([]), signs, tints,
        cm.history(), cm.bracketMatching(), cm.highlightSpecialChars(), cm.EditorView.lineWrapping,
        cm.EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        cm.EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((item) => item.annotation(fromFile))) onEdit();
        }),
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString().toWellFormed();
  }

  // Only what differs is replaced, so the cursor stays where it is.
  set text(text) {
    const old = this.view.state.doc.toString();
    if (old === text) return;
    const shorter = Math.min(old.length, text.length);
    let from = 0, kept = 0;
    while (from < shorter && old[from] === text[from]) from++;
    while (kept < shorter - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      annotations: [fromFile.of(true), cm.isolateHistory.of("full")],
    });
  }

  // The lines are numbered as in the file, since that is how a verdict names them.
  set firstLine(first) {
    if (first === this.#firstLine) return;
    this.#firstLine = first;
    const numbers = cm.lineNumbers({ formatNumber: (line) => String(line + first - 1) });
    this.view.dispatch({ effects: this.#numbers.reconfigure(numbers) });
  }

  // Takes the verdicts by the file's line numbers.
  mark(verdicts) {
    const { doc } = this.view.state;
    const marks = Object.entries(verdicts)
      .map(([line, verdict]) => [line - this.#firstLine + 1, verdict])
      .filter(([line]) => line >= 1 && line <= doc.lines)
      .map(([line, verdict]) => [doc.line(line).from, verdict]);
    this.view.dispatch({ effects: setMarks.of(marks) });
  }
}
