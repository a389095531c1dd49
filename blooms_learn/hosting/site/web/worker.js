// Starts Python, and passes messages between it and the page.
import createModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";

const here = (name) => new URL(name, import.meta.url).href;
const free = (buffer) => buffer?.transfer?.(0);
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

// Half of a start is Python's own, and its libraries'. So the browser keeps a copy of its memory from just after that.
async function startedPython(libraries) {
  const [, folder, build] = here(".").match(/(.*\/)(.+)\/$/);
  const cache = await self.caches?.open(`blooms-learn:${folder}:${build}`).catch(() => null); // the service worker's
  const memory = await cache?.match(here("memory")).then((kept) => kept?.arrayBuffer()).catch(() => null);
  const places = { indexURL: here("."), stdLibURL: here("standard.zip"), env: { PYTHONPATH: "/libraries.zip:/site" } };
  async function createPyodideModule(settings) {
    const module = await createModule(settings);
    if (memory) module.growMemory(memory.byteLength); // Pyodide asks for the room in a way that is no longer heeded
    return module;
  }
  const python = await loadPyodide({ ...places, createPyodideModule, ...(memory ? { _loadSnapshot: memory } : { _makeSnapshot: true }) });
  python.FS.writeFile("/libraries.zip", await libraries, { canOwn: true });
  if (memory) return free(memory), python;
  python.runPython("import importlib; importlib.invalidate_caches(); import site_libraries");
  const copy = cache && python.makeMemorySnapshot();
  cache?.put(here("memory"), new Response(copy)).catch(() => {});
  free(copy?.buffer);
  return python;
}

async function start() {
  const [libraries, ...archives] = ARCHIVES.map(async (name) => {
    const reply = await fetch(here(name));
    if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
    return new Uint8Array(await reply.arrayBuffer());
  });
  const kernel = fetch(here("product.wasm")).then((reply) => reply.arrayBuffer());
  const python = await startedPython(libraries);
  for (const archive of archives) python.unpackArchive(await archive, "zip", { extractDir: "/site" });
  python.runPython("import importlib, random; importlib.invalidate_caches(); random.seed()");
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
