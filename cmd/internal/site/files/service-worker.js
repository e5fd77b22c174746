// Keeps one whole release for use offline. site.go puts its name, and its files' hashes, above this.

const { scope } = registration;
const cacheName = `${scope} ${release}`; // other folders of the host may have sites of their own

/** Fails if the host has another release's file. Pages are not checked, since some hosts add to them. */
async function download(name) {
  const response = await fetch(name, { cache: "no-cache", integrity: name.endsWith(".html") ? "" : "sha256-" + hashes[name] });
  if (!response.ok) throw new Error(`${name} is missing`);
  return new Response(await response.blob(), response); // a page cannot be opened from a response that was redirected
}

async function install() {
  const files = await Promise.all(Object.keys(hashes).map(async (name) => [name, await download(name)]));
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(([name, response]) => cache.put(name, response)));
  await skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(scope + " ") && name !== cacheName) await caches.delete(name);
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const name = event.request.url.split(/[?#]/)[0].replace(scope, "") || "index.html";
  if (Object.hasOwn(hashes, name)) event.respondWith(caches.match(name, { cacheName }).then((kept) => kept ?? fetch(event.request)));
});
