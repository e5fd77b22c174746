// One file of everything that the browser keeps. Users store it, so this form of it must always open:
// {"portent_saved": 1, "characters": the text of their file, "programs": [{"files": [{"name", "text"}], "state", "changed" (optional)}]}

import { addCharacters, savedCharacters } from "./characters.js";
import { $, write } from "./dom.js";
import { addDrafts, drafts } from "./drafts.js";
import { saveBlob, takeDrops, takePicks } from "./files.js";
import { isProgram } from "./link.js";
import { dropErrands, redraw } from "./requests.js";
import { fits, noRoom, refused } from "./storage.js";

const fileName = "portent-saved.json";
const format = 1;
const mostBytes = 50e6; // ten times what a browser keeps

let askedToPersist = false;

$("backup-download").onclick = () => {
  const all = { portent_saved: format, characters: savedCharacters(), programs: drafts().map(({ files, state, changed }) => ({ files, state, changed })) };
  saveBlob(fileName, new Blob([JSON.stringify(all, null, 2)]));
};
takePicks($("backup-open"), openBackup);
takeDrops($("backup"), openBackup);

export const isBackup = async (file) => (await file.slice(0, 100).text()).includes('"portent_saved"');

/** Gives what a file holds, or throws an error that says why not. */
async function read(file) {
  if (!(await isBackup(file))) throw new Error(`${file.name} did not come from “Download everything”. Look for ${fileName}.`);
  const all = file.size > mostBytes ? null : await new Response(file).json().catch(() => null);
  if (all?.portent_saved > format) throw new Error(`${file.name} is from a later release of Portent. Open it there.`);
  const isDraft = (draft) => isProgram(draft?.files) && typeof draft.state === "string";
  const whole = typeof all?.characters === "string" && Array.isArray(all.programs) && all.programs.every(isDraft);
  if (!whole) throw new Error(`${file.name} is damaged or cut short, so nothing was opened. Try another copy.`);
  return all;
}

/** Adds what a file holds to what is here. It replaces nothing. */
export async function openBackup(file) {
  dropErrands();
  await read(file).then(restore, (error) => tell(error.message));
}

function restore({ characters, programs }) {
  let added = 0;
  if (!fits(() => (added = addDrafts(programs)))) return tell(noRoom);
  const ofPrograms = added > 0 ? `Added ${added} ${added === 1 ? "program" : "programs"}.` : "It has no new programs.";
  tell(ofPrograms);
  if (characters) addCharacters(characters, "backup", (done) => tell(`${ofPrograms} ${done}`));
}

function tell(text) {
  write($("backup-note"), text);
  redraw();
  $("backup-note").scrollIntoView({ block: "nearest" });
}

export function drawBackup() {
  $("backup-refused").hidden = !refused;
  if ($("home").hidden && askedToPersist) return void write($("backup-note"));
  const anySaved = Boolean(savedCharacters()) || drafts().length > 0;
  $("backup-download").hidden = !anySaved;
  if (!anySaved || askedToPersist) return;
  askedToPersist = true; // not before there is something to keep, since Firefox asks the user
  navigator.storage?.persist?.();
}
