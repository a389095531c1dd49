// Starts Python, and passes messages between it and the page. Or, as "compile", makes the next start quicker.
const here = (name) => new URL(name, import.meta.url).href;
const [job, touchPoints, language] = self.name.split(" ");
let hasInbox = false;
let alarm = { at: Infinity };

// Python cannot wait for a promise, so these requests hold the worker up.
function fetchNow(name, responseType) {
  const request = Object.assign(new XMLHttpRequest(), { responseType });
  try {
    request.open("GET", here(name), false);
    request.send();
  } catch {}
  return request.status === 200 ? request.response : undefined;
}

// A busy worker gets no messages. But it can ask the page for them at once, by way of the service worker.
function inbox() {
  const answer = hasInbox && fetchNow(`inbox?tab=${job}`, "json");
  hasInbox = !!answer?.texts;
  return JSON.stringify(answer?.texts ?? []);
}

async function fetched(name) {
  const reply = await fetch(here(name));
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return reply.arrayBuffer();
}

async function startedPython() {
  Object.defineProperty(navigator, "maxTouchPoints", { value: Number(touchPoints) });
  const standard = fetched("standard.zip");
  const course = Promise.all(["course.zip", ...(["", "en"].includes(language) ? [] : [`languages/${language}/words.zip`])].map(fetched));
  const [{ loadPyodide }, library] = await Promise.all([import("./pyodide.mjs"), standard]);
  // If its WebAssembly cannot be fetched or compiled, Pyodide only warns, and then waits for ever.
  const { warn } = console;
  const failure = new Promise((_, reject) => (console.warn = (what) => (what instanceof Error ? reject(what) : warn(what))));
  const stdLibURL = URL.createObjectURL(new Blob([library]));
  const [python] = await Promise.all([Promise.race([loadPyodide({ indexURL: here("."), stdLibURL, env: { PYTHONPATH: "/site" } }), failure]), course]);
  console.warn = warn;
  URL.revokeObjectURL(stdLibURL);
  for (const archive of await course) python.unpackArchive(archive, "zip", { extractDir: "/site" });
  python.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()");
  python.pyimport("blooms_learn.hosting.site.libraries").fetch_when_imported((name) => fetchNow(name, "arraybuffer"));
  return python;
}

async function compile() {
  const { compiled, archives } = (await startedPython()).pyimport("blooms_learn.hosting.site.libraries");
  const [, folder, build] = here(".").match(/(.*\/)(.+)\/$/);
  const cache = await caches.open(`blooms-learn:${folder}:${build}`); // the service worker's
  for (const name of archives()) await cache.put(here(`compiled/${name}`), new Response(compiled(name, await fetched(name)).toJs()));
  postMessage("done");
}

async function start() {
  const [python, kernel] = await Promise.all([startedPython(), fetched("product.wasm")]);
  const { instance } = await WebAssembly.instantiate(kernel, { python: { memory: python._module.memory } });
  const bridge = python.pyimport("blooms_learn.hosting.site.bridge").Bridge({
    inbox,
    post: (text) => postMessage(text),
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

const fail = (failure) => setTimeout(() => { throw failure; }); // so that the page hears of it
const started = (job === "compile" ? compile : start)();
started.catch(fail);
onmessage = ({ data }) => started.then((bridge) => (data.hasInbox ? (hasInbox = true) : bridge.hear(data.text, data.buffers))).catch(fail);
