// Files that come from the user's disk, and that go to it.

import { el } from "./dom.js";
import { errand } from "./requests.js";

/** Gives the bytes of a download. */
export const bytesOf = (file) => Uint8Array.from(atob(file.data), (letter) => letter.charCodeAt(0));

export const save = (file) => saveBlob(file.name, new Blob([bytesOf(file)]));

export function saveBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Gives a file's text to a function, whatever its encoding. A fault stands beside a field. */
export const readFile = (field, file, then) => send(field, "text", file, (read) => then(read.text));

export const isArchive = (file) => /\.zip$/i.test(file.name);

/** Gives the files in an archive to a function, each {name, text}. */
export const readArchive = (field, file, then) => send(field, "archive", file, then);

function send(field, view, file, then) {
  const mostBytes = 500_001; // one more than a file may have, so that a larger one is refused and not cut short
  const reader = new FileReader();
  reader.onload = () => errand(field, view, new URLSearchParams({ name: file.name, data: reader.result.split(",")[1] ?? "" }), then);
  reader.readAsDataURL(file.slice(0, mostBytes));
}

export function takeDrops(node, take) {
  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  node.ondragover = (event) => !hasFile(event);
  node.ondrop = (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    event.stopPropagation();
    take(event.dataTransfer.files[0]);
  };
}

/** Makes a button ask for a file. */
export function takePicks(node, take) {
  const input = el("input", { type: "file", hidden: true });
  input.onchange = () => {
    take(input.files[0]);
    input.value = "";
  };
  node.after(input);
  node.onclick = () => input.click();
}
