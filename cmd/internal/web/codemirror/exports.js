// What the page uses of CodeMirror. `make codemirror` bundles it into page/vendor.

export { acceptCompletion, autocompletion, ifNotIn } from "@codemirror/autocomplete";
export { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
export { bracketMatching, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
export { python } from "@codemirror/legacy-modes/mode/python";
export { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
export { yaml } from "@codemirror/legacy-modes/mode/yaml";
export { lintGutter, setDiagnostics } from "@codemirror/lint";
export { EditorState, StateEffect } from "@codemirror/state";
export { EditorView, keymap, lineNumbers } from "@codemirror/view";
export { classHighlighter } from "@lezer/highlight";
