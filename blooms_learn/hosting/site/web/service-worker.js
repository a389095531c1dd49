// Keeps one whole build for use offline, in the languages that have been used, and relays a busy worker's look into its page's inbox.
// The build puts BUILD, and FILES with their hashes, before this.
const FAMILY = `blooms-learn:${registration.scope}:`;
const PATIENCE_MS = 150;
const languageOf = (address) => address.match(/build-\w+\/languages\/(\w+)\//)?.[1];

// A new build must work offline in whatever language the last one did.
async function languagesKept() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  const requests = await Promise.all(ours.map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map(({ url }) => languageOf(url));
}

// Fetches whatever is not kept. A host that is half way through publishing fails the checks, and the old build stays.
async function keepBuild(languages) {
  const cache = await caches.open(FAMILY + BUILD);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const fresh = (name) => (name.startsWith(BUILD) ? "default" : "no-cache");
  const needed = Object.entries(FILES).filter(([name]) => !languageOf(name) || languages.includes(languageOf(name)));
  const requests = needed.map(([name, integrity]) => new Request(name, { integrity, cache: fresh(name) }));
  await cache.addAll(requests.filter(({ url }) => !kept.has(url)));
  return { isWhole: true, isCompiled: kept.has(`${registration.scope}${BUILD}/compiled/standard.zip`) };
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
  return new Response(JSON.stringify({ texts }));
}

// An archive that the page has had compiled stands in for its source. Hosts also serve "page.html" as "page".
async function kept(request, { origin, pathname }) {
  const where = pathname.includes("/build-") ? {} : { cacheName: FAMILY + BUILD };
  const names = [pathname.replace(/[^/]+\.zip$/, "compiled/$&").replace(/\/$/, "/index.html"), pathname, `${pathname}.html`];
  let found;
  for (const name of names) found ??= await caches.match(origin + name, where).catch(() => undefined);
  // Some hosts redirect "page.html" to "page", and a browser will not open a page from a redirected reply.
  return found?.redirected ? new Response(found.body, found) : (found ?? fetch(request));
}

addEventListener("install", (event) => event.waitUntil(languagesKept().then(keepBuild).then(() => skipWaiting())));
addEventListener("message", (event) => event.waitUntil(keepBuild([event.data]).catch(() => ({ isWhole: false })).then((state) => event.ports[0].postMessage(state))));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  event.respondWith(address.pathname.endsWith("/inbox") ? inbox(address.searchParams.get("tab")) : kept(event.request, address));
});
