// Keeps a copy of the site for use offline. web/build puts BUILD before this text.
//
// A new version is cached beside the old one, and takes over once every tab of the old one has closed. So an open tab
// can always start another worker, even after its files have gone from the server.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share the origin, as on GitHub Pages, so the name of the cache holds this site's folder. */
const CACHE_PREFIX = `life13h ${service.registration.scope} `;
const CACHE = CACHE_PREFIX + BUILD.version;
const ADDRESSES = BUILD.files.map((file) => new URL(file, service.registration.scope).href);

service.addEventListener("install", (event) => event.waitUntil(fillCache()));
service.addEventListener("activate", (event) => event.waitUntil(takeOver()));
service.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const address = url.origin + url.pathname.replace(/\/$/, "/index.html");
  if (event.request.method === "GET" && ADDRESSES.includes(address)) {
    event.respondWith(answer(event.request, address));
  }
});

/** @returns {Promise<void>} */
async function fillCache() {
  const cache = await caches.open(CACHE);
  // The browser's own cache may hold the index of an earlier version.
  await cache.addAll(ADDRESSES.map((address) => new Request(address, { cache: "no-cache" })));
}

/** @returns {Promise<void>} */
async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) {
      await caches.delete(name);
    }
  }
  await service.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function answer(request, address) {
  const cached = await caches.match(address, { cacheName: CACHE });
  if (!cached) {
    return fetch(request);
  }
  // The program's files never change. The few that lead to them are fetched afresh, so a new version shows at once.
  const isProgramFile = address.includes(`/program-${BUILD.version}/`);
  return isProgramFile ? cached : fetch(request).catch(() => cached);
}
