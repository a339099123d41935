// Keeps one whole release for offline use. The build puts RELEASE above this text:
// its name, whether it is a checkout's live build, and the hash of each of its files.

const SCOPE = registration.scope;
// Named after the address, so that two copies on one host leave each other alone.
const CACHE = `cardtable ${SCOPE}`;

// A file is kept under its hash. So releases share what is unchanged and overwrite nothing.
const keyOf = (path) => `${SCOPE}${path}?${encodeURIComponent(RELEASE.files[path])}`;

async function download(path) {
  // Some hosts redirect index.html, and a redirected response cannot answer a navigation.
  const url = SCOPE + (path === "index.html" ? "" : path);
  const integrity = RELEASE.files[path];
  // The browser's own cache has most files from the first visit, but may have stale ones too.
  return fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" }));
}

async function downloadWhatIsMissing() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(RELEASE.files).filter((path) => !kept.has(keyOf(path)));
  await Promise.all(missing.map(async (path) => cache.put(keyOf(path), await download(path))));
}

// Another tab may still run an earlier release, and a later one may be on its way.
async function dropOtherReleases() {
  const cache = await caches.open(CACHE);
  const ours = new Set(Object.keys(RELEASE.files).map(keyOf));
  const others = (await cache.keys()).filter((request) => !ours.has(request.url));
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter((tab) => pathOf(tab.url) === "index.html").length <= 1;
  if (isAlone && !registration.installing && !registration.waiting) {
    await Promise.all(others.map((request) => cache.delete(request)));
  }
}

function pathOf(url) {
  return url.startsWith(SCOPE) ? url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html" : "";
}

async function respond(request, path) {
  const options = { cacheName: CACHE, ignoreVary: true };
  if (!(path in RELEASE.files)) {
    // An asset's name holds its hash, so this is the very file that the other release asks for.
    return (await caches.match(request, { ...options, ignoreSearch: true })) ?? fetch(request);
  }
  const kept = () => caches.match(keyOf(path), options);
  if (RELEASE.live && path === "index.html") return fetch(request).catch(kept);
  return (await kept()) ?? fetch(request);
}

// A page asks which release this is. The answer also promises that all of it is here.
async function report(page, releaseOfPage) {
  await downloadWhatIsMissing();
  if (releaseOfPage === RELEASE.name) await dropOtherReleases();
  page.postMessage(RELEASE.name);
}

addEventListener("install", (event) => event.waitUntil(downloadWhatIsMissing()));

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  event.waitUntil(event.data === "take-over" ? skipWaiting() : report(event.source, event.data));
});

addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (event.request.method === "GET" && (path in RELEASE.files || path.startsWith("assets/"))) {
    event.respondWith(respond(event.request, path));
  }
});
