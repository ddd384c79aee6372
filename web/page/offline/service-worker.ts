// Keeps the site for use offline. Every file but the page has its hash in its name, so a page can only ever get the
// files of its own release. This worker never skips waiting: it takes over, and drops older files, only once no tab
// uses them. See docs/use/publishing.md.
import { PrecacheController } from "workbox-precaching";
import type { Release } from "./release.ts";

declare const RELEASE: Release;
declare const self: ServiceWorkerGlobalScope;

/** A network that takes longer to give the page counts as none. */
const PATIENCE_MS = 3000;

const { scope } = self.registration;
const FILES = `hdlab files of ${scope}`;
const PAGE = `hdlab page of ${scope}`;

const precache = new PrecacheController({ cacheName: FILES });
precache.addToCacheList(RELEASE.files);

/** The page goes in last, so the stored page is always that of the latest whole release. */
async function install(event: ExtendableEvent): Promise<void> {
  await precache.install(event);
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open(PAGE)).put(scope, new Response(RELEASE.page, { headers }));
}

async function activate(event: ExtendableEvent): Promise<void> {
  // A later release that is on its way has its files in the same cache.
  if (!self.registration.installing) await precache.activate(event);
  await self.clients.claim();
}

async function page(request: Request): Promise<Response> {
  const stored = await caches.match(scope, { cacheName: PAGE });
  if (!stored) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (answer) => (answer.status < 500 ? answer : stored),
    () => stored,
  );
  return Promise.race([fresh, new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, stored))]);
}

const file = async (request: Request): Promise<Response> =>
  (await caches.match(request, { cacheName: FILES, ignoreVary: true })) ?? fetch(request);

self.addEventListener("install", (event) => event.waitUntil(install(event)));
self.addEventListener("activate", (event) => event.waitUntil(activate(event)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address = ""] = request.url.split(/[?#]/);
  if (address === scope || address === `${scope}index.html`) event.respondWith(page(request));
  else if (address.startsWith(`${scope}assets/`)) event.respondWith(file(request));
});
