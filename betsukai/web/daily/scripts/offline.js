// The service worker. The network comes first, so a site that is published again is seen at once;
// what it last gave is kept for when it fails. Other files in the site's folder are left alone.

const HOME = self.registration.scope;
const CACHE = `betsukai ${HOME}`;
const SHELL = ["index.html", "manifest.webmanifest", "icon-192.png"];
const PATIENCE = 3000; // in milliseconds, before a copy will do

async function keep(names) {
  const cache = await caches.open(CACHE);
  await Promise.allSettled(names.map(async (name) => (await cache.match(name)) ?? cache.add(name)));
}

async function answer(event, name) {
  const cache = await caches.open(CACHE);
  const fresh = fetch(event.request).then((response) => {
    if (response.ok) event.waitUntil(cache.put(name, response.clone()));
    return response;
  });
  event.waitUntil(fresh.catch(() => {}));
  const kept = await cache.match(name);
  if (!kept) return fresh;
  // A host may have redirected index.html to its folder, and a page can't open from such a copy.
  const copy = new Response(kept.body, kept);
  const sound = fresh.then((response) => (response.status < 500 ? response : copy));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, copy));
  return Promise.race([sound.catch(() => copy), late]);
}

self.addEventListener("install", (event) =>
  event.waitUntil(keep(SHELL).then(() => self.skipWaiting())),
);
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(keep(event.data)));
self.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.startsWith(HOME) && (address.slice(HOME.length) || SHELL[0]);
  if (event.request.method === "GET" && (SHELL.includes(name) || /^days\/[\d-]+\.js$/.test(name)))
    event.respondWith(answer(event, name));
});
