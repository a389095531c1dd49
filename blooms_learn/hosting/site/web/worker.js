// Starts Python, and passes messages between it and the page.
import { loadPyodide } from "./pyodide.mjs";

const here = (name) => new URL(name, import.meta.url).href;
const ARCHIVES = ["libraries.zip", "numpy.zip", "course.zip"];
let hasInbox = false;
let alarm = { at: Infinity };

// A busy worker gets no messages. But it can ask the page for them at once, by way of the service worker.
function inbox() {
  if (!hasInbox) return "[]";
  const request = new XMLHttpRequest();
  try {
    request.open("GET", here(`inbox?tab=${self.name}`), false);
    request.send();
  } catch {}
  hasInbox = request.status === 200 && request.getResponseHeader("Blooms-Inbox");
  return hasInbox ? request.responseText : "[]";
}

async function start() {
  const archives = ARCHIVES.map(async (name) => {
    const reply = await fetch(here(name));
    if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
    return new Uint8Array(await reply.arrayBuffer());
  });
  const kernel = fetch(here("product.wasm")).then((reply) => reply.arrayBuffer());
  const python = await loadPyodide({ indexURL: here("."), stdLibURL: here("standard.zip"), env: { PYTHONPATH: "/libraries.zip:/site" } });
  const [libraries, ...unpacked] = await Promise.all(archives);
  python.FS.writeFile("/libraries.zip", libraries, { canOwn: true });
  python.runPython("import gc; gc.disable()"); // until the first page is open, since all that is imported stays
  for (const archive of unpacked) python.unpackArchive(archive, "zip", { extractDir: "/site" });
  python.runPython("import importlib; importlib.invalidate_caches()");
  const { instance } = await WebAssembly.instantiate(await kernel, { python: { memory: python._module.memory } });
  const bridge = python.pyimport("blooms_learn.hosting.site.bridge").Bridge({
    inbox,
    post: (text, buffers) => postMessage({ text, buffers: buffers.toJs() }),
    wakeIn(seconds) {
      const at = performance.now() + 1000 * Math.max(seconds, 0);
      if (at >= alarm.at) return;
      clearTimeout(alarm.timer);
      alarm = { at, timer: setTimeout(() => ((alarm = { at: Infinity }), bridge.wake()), 1000 * seconds) };
    },
    product(stack, a, aSize, b, bSize, c, n, k, m) {
      for (let each = 0; each < stack; each++) instance.exports.product(a + each * aSize, b + each * bSize, c + each * 4 * n * m, n, k, m);
    },
  });
  return bridge;
}

const started = start();
onmessage = async ({ data }) => {
  try {
    const bridge = await started;
    if (data.hasInbox) hasInbox = true;
    else bridge.hear(data.text, data.buffers);
  } catch (failure) {
    reportError(failure);
  }
};
