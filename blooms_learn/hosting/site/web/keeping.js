// What the site keeps in the browser: everybody's work, and itself for use offline. And what it says of those.

// `download` saves a copy of one pupil's work or, with null, of everybody's. It is offered while the browser may lose that.
function siteStore(path, download) {
  const [warning, button] = ["site-warning", "site-download"].map((id) => document.getElementById(id));
  const PREFIX = `blooms-learn:${path}:`;
  const EARLIER = "localStorage"; // the home of files that were kept there, each as its time and its bytes
  let [isKept, hasWarned] = [null, false];

  function* earlier() {
    for (const [key, item] of quietly(() => Object.entries(localStorage)) ?? []) {
      const space = item.indexOf(" ");
      const content = key.startsWith(PREFIX) && Uint8Array.from(item.slice(space + 1), (letter) => letter.charCodeAt(0));
      if (content) yield { home: EARLIER, name: key.slice(PREFIX.length), time: Number(item.slice(0, space)), content };
    }
  }

  async function onSaved(isSafe, files) {
    for (const { home, name } of files) if (home === EARLIER) quietly(() => localStorage.removeItem(PREFIX + name));
    if (isSafe || !hasWarned) warning.hidden = isSafe;
    hasWarned = !isSafe;
    if (!isSafe) button.hidden = false;
    else if (files.some(({ name }) => !name.startsWith("opened/"))) {
      button.hidden = false; // Firefox asks the user, who may never answer
      button.hidden = await (isKept ??= navigator.storage?.persist?.().catch(() => false));
    }
  }

  // Other pupils' work is given out only when it would otherwise end with the tab.
  button.onclick = warning.querySelector("button").onclick = () => download(hasWarned ? null : quietly(() => sessionStorage.getItem(WHO)) ?? "");
  warning.lastElementChild.onclick = () => (warning.hidden = true);
  return new Store(`blooms-learn:${path}`, { onSaved, earlier });
}

// The service worker fetches whatever it lacks for this language, and says whether Python has been compiled for a quicker start.
async function keepForOffline() {
  if (!helper) return;
  await helper.register(new URL("service-worker.js", FOLDER)).catch(() => {}); // offline, the one that we have will do
  const { port1, port2 } = new MessageChannel();
  (await helper.ready).active.postMessage(bloomsLanguage.words.code, [port2]);
  const { data: { isWhole, isCompiled } } = await new Promise((onmessage) => (port1.onmessage = onmessage));
  // The folder's address with no last slash is beyond a service worker, but the browser remembers where it leads.
  if (isWhole && FOLDER.pathname !== "/") await fetch(FOLDER.href.slice(0, -1)).catch(() => {});
  body.toggleAttribute("data-offline", isWhole);
  if (isWhole && !isCompiled) navigator.locks.request(`blooms-learn:${FOLDER}`, { ifAvailable: true }, (lock) => lock && compile());
}

function compile() {
  const compiler = newWorker("compile");
  return new Promise((done) => (compiler.onmessage = compiler.onerror = done)).then(() => compiler.terminate());
}
