// CodeMirror, with a mark on the statement that runs next. Tab leaves it, as in any text field.
import { defaultKeymap, history as undoHistory, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const setNext = StateEffect.define();
const nextStatement = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((each) => each.is(setNext));
    return effect?.value ?? (change.docChanged ? Decoration.none : marks);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  constructor(parent, { onChange, onRun, onStep }) {
    const bind = (key, action) => ({ key, run: () => (action(), true) });
    this.view = new EditorView({
      parent,
      extensions: [
        keymap.of([
          bind("Mod-Enter", onRun),
          bind("Shift-Enter", onStep),
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        javascriptLanguage,
        syntaxHighlighting(classHighlighter),
        lineNumbers(),
        undoHistory(),
        indentOnInput(),
        bracketMatching(),
        nextStatement,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Script" }),
        EditorView.updateListener.of((update) => update.docChanged && onChange()),
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** Marks the first line of a statement, or nothing. Returns that line's number and the text. */
  markNext(span) {
    const { doc } = this.view.state;
    const line = span && doc.lineAt(span[0]);
    const end = span && Math.min(span[1], line.to);
    const marks =
      span && end > span[0] ? Decoration.mark({ class: "next" }).range(span[0], end) : [];
    this.view.dispatch({ effects: setNext.of(Decoration.set(marks)) });
    if (!span) return null;
    // Only the editor scrolls. On a phone, the reader may be looking at the objects below it.
    const { scrollDOM: pane } = this.view;
    const { top, bottom } = this.view.lineBlockAt(span[0]);
    if (top < pane.scrollTop || bottom + 8 > pane.scrollTop + pane.clientHeight)
      pane.scrollTop = top - pane.clientHeight / 2;
    return { line: line.number, text: doc.sliceString(span[0], end) };
  }
}
