// The box that a file is written in. It is loaded with the editor, since CodeMirror is large.

import { endingOf, functionsOf } from "./functions.js";
import {
  acceptCompletion, autocompletion, bracketMatching, classHighlighter, defaultKeymap, EditorState, EditorView, history, historyKeymap, ifNotIn,
  indentUnit, indentWithTab, keymap, lineNumbers, lintGutter, python, setDiagnostics, simpleMode, StateEffect, StreamLanguage, syntaxHighlighting, yaml,
} from "./vendor/codemirror.js";

const anydice = simpleMode({
  start: [
    { regex: /\\/, token: "comment", next: "comment" },
    { regex: /"[^"]*"?/, token: "string" },
    { regex: /(?:output|named|function|result|if|else|loop|over|set|to)\b/, token: "keyword" },
    { regex: /\d*d(?![a-z])\d*|\d+/, token: "number" },
    { regex: /[A-Z_]+/, token: "def" },
    { regex: /[a-z]+/, token: null },
  ],
  comment: [{ regex: /[^\\]*\\/, token: "comment", next: "start" }, { regex: /.+/, token: "comment" }],
});

const languages = { star: python, anydice, yaml, yml: yaml };

/** Offers the functions whose names go on from what has been typed. */
function completions(fileName) {
  const opening = endingOf(fileName) === "star" ? "(" : " ";
  return ifNotIn(["string", "comment"], (context) => {
    const word = context.matchBefore(/[\w.]{2,}/);
    const found = functionsOf(fileName).filter(([name]) => word && name.startsWith(word.text) && name !== word.text);
    return word && { from: word.from, filter: false, options: found.map(([label, detail]) => ({ label, detail, apply: label + opening })) };
  });
}

/** Gives a file's state with the file's text, which a new name for another file may have changed while it was not on show. */
function withText(state, text) {
  if (!state) return EditorState.create({ doc: text });
  return state.doc.eq(state.toText(text)) ? state : state.update({ changes: { from: 0, to: state.doc.length, insert: text } }).state;
}

/**
 * Makes the box in an element, and gives the function that keeps it to a file and its faults. A file's identity is an object
 * that stays the same through its edits. Each has its own Undo and its own selection.
 */
export function codeBox(parent, changed) {
  const view = new EditorView({ parent });
  const hidden = new WeakMap(); // by identity, the states of the files that are not on show
  let shown = { identity: {} };

  const extensionsOf = (name) => [
    lineNumbers(), lintGutter(), history(), bracketMatching(), syntaxHighlighting(classHighlighter), EditorView.lineWrapping,
    autocompletion({ override: [completions(name)], icons: false }),
    keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
    indentUnit.of(endingOf(name) === "star" ? "    " : "  "),
    Object.hasOwn(languages, endingOf(name)) ? StreamLanguage.define(languages[endingOf(name)]) : [],
    EditorView.contentAttributes.of({ "aria-label": "The file's text", "aria-describedby": "editor-help" }),
    EditorView.updateListener.of((update) => update.docChanged && queueMicrotask(() => changed(view.state.doc.toString()))),
  ];

  function mark({ line, column = 1, message }) {
    const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    return { from: from + column - 1 < to ? from + column - 1 : from, to, severity: "error", message };
  }

  return (file, identity, faults) => {
    if (shown.identity !== identity) {
      hidden.set(shown.identity, view.state);
      view.setState(withText(hidden.get(identity), file.text));
      shown = { identity };
    }
    if (shown.name !== file.name) {
      view.dispatch({ effects: StateEffect.reconfigure.of(extensionsOf(file.name)) });
      shown = { identity, name: file.name };
    }
    if (shown.faults === JSON.stringify(faults)) return;
    shown.faults = JSON.stringify(faults);
    view.dispatch(setDiagnostics(view.state, faults.map(mark)));
  };
}
