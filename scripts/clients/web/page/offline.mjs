// The service worker, by which a served page opens offline. The network comes first, so an update shows at once.

const FILES = ["./", "index.html", "page.js", "style.css", "icon.svg"];
/** @type {any} */
const worker = globalThis;
const openCache = () => caches.open(`slide ${worker.registration.scope}`);

/** @param {Request} request */
async function answer(request) {
  const cache = await openCache();
  try {
    const response = await fetch(request);
    // A full cache must not cost the response.
    if (response.ok) cache.put(request, response.clone()).catch(() => {});
    return response;
  } catch {
    return (await cache.match(request, { ignoreSearch: true })) ?? Response.error();
  }
}

worker.oninstall = (/** @type {any} */ event) =>
  event.waitUntil(openCache().then((cache) => Promise.allSettled(FILES.map((file) => cache.add(file)))));

worker.onfetch = (/** @type {any} */ event) => {
  const { pathname } = new URL(event.request.url);
  const isOurs = FILES.some((file) => new URL(file, location.href).pathname === pathname);
  if (isOurs) event.respondWith(answer(event.request));
};
