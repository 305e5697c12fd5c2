// The page's service worker. It keeps one whole release, and answers for those files alone.

declare const self: ServiceWorkerGlobalScope;
/** Written in by the build: a digest of the release, and each file with the digest that it must have, if any. */
declare const RELEASE: string;
declare const FILES: Record<string, string>;

const files = Object.entries(FILES);
const { scope } = self.registration;
/** Caches belong to the whole origin, where another copy of the site may live. */
const family = `jogcade ${scope} `;
const cacheName = family + RELEASE;

// All or nothing: a site that is half uploaded fails a digest, and the last release stays.
self.oninstall = (event) => {
  const requests = files.map(([file, integrity]) => new Request(scope + file, { cache: "no-cache", integrity }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
};

// A page that has finished loading asks this. Any other tab might be between its script and its wasm.
self.onmessage = (event) => {
  const takeOver = async () => {
    const pages = await self.clients.matchAll({ includeUncontrolled: true });
    if (pages.filter(({ url }) => url.startsWith(scope)).length <= 1) await self.skipWaiting();
  };
  event.waitUntil(takeOver());
};

self.onactivate = (event) => {
  const isOld = (name: string) => name.startsWith(family) && name !== cacheName;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
};

self.onfetch = (event) => {
  const { request } = event;
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (request.method !== "GET" || !files.some(([file]) => scope + file === url)) return;
  event.respondWith(caches.match(url, { cacheName, ignoreVary: true }).then((kept) => kept ?? fetch(request)));
};

export {};
