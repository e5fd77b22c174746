// A program as the end of an address: its files' names and texts as JSON, deflated, in base 64.

const mostBytes = 1_000_000;
const mostFiles = 50;

export async function pack(files) {
  const stream = new Blob([JSON.stringify(files)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const fitsLink = (files) => files.length <= mostFiles && new Blob([JSON.stringify(files)]).size <= mostBytes;

/** Throws unless the link is whole, and within the limits. */
export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({ transform: (part, next) => ((size += part.length) > mostBytes ? next.error() : next.enqueue(part)) });
  const files = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
  if (!isProgram(files) || files.length > mostFiles) throw new Error("this is no program");
  return files.map(({ name, text }) => ({ name, text }));
}

const isFile = (file) => typeof file?.name === "string" && typeof file.text === "string" && !file.name.includes("\n");

export const isProgram = (files) => Array.isArray(files) && files.length > 0 && files.every(isFile);
