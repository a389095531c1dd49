// Keeps one whole build for use offline, and relays a busy worker's look into its page's inbox.
// The build puts BUILD, and FILES with their hashes, before this.
const FAMILY = `blooms-learn:${registration.scope}:`;
const PATIENCE_MS = 150;

async function keepBuild() {
  const cache = await caches.open(FAMILY + BUILD);
  // A host that is half way through publishing fails these checks, and the old build stays.
  const fresh = (name) => (name.startsWith(BUILD) ? "default" : "no-cache");
  const requests = Object.entries(FILES).map(([name, integrity]) => new Request(name, { integrity, cache: fresh(name) }));
  await cache.addAll(requests);
  await skipWaiting();
}

// The last whole build before this one stays, since a page of it may be half way through loading.
async function takeOver() {
  await clients.claim();
  let hasEarlier = false;
  for (const name of (await caches.keys()).filter((each) => each.startsWith(FAMILY) && each !== FAMILY + BUILD).reverse()) {
    if (!hasEarlier && (await (await caches.open(name)).keys()).length) hasEarlier = true;
    else await caches.delete(name);
  }
}

async function inbox(tab) {
  const pages = await clients.matchAll();
  const texts = await new Promise((resolve) => {
    setTimeout(() => resolve([]), PATIENCE_MS);
    for (const page of pages) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      page.postMessage(tab, [port2]);
    }
  });
  return Response.json(texts, { headers: { "Blooms-Inbox": "yes" } });
}

async function kept(request, { origin, pathname }) {
  const where = pathname.includes("/build-") ? {} : { cacheName: FAMILY + BUILD };
  const found = await caches.match(origin + pathname.replace(/\/$/, "/index.html"), where);
  // Some hosts redirect "page.html" to "page", and a browser will not open a page from a redirected reply.
  return found?.redirected ? new Response(found.body, found) : (found ?? fetch(request));
}

addEventListener("install", (event) => event.waitUntil(keepBuild()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  event.respondWith(address.pathname.endsWith("/inbox") ? inbox(address.searchParams.get("tab")) : kept(event.request, address));
});
