// The browser's end of mirror.py. Each kind of part has a script in PARTS, which gets its model, its element, and a
// signal of its end.
const PARTS = {
  box: ({ el }) => el.classList.add("blooms-box"),
  top({ model, el, signal }) {
    el.classList.add("tex2jax_ignore", "mathjax_ignore"); // a `$` is only a `$`
    const lookAgain = () => document.hidden || model.send({});
    document.addEventListener("visibilitychange", lookAgain, { signal });
    addEventListener("focus", lookAgain, { signal });
    followWords(el, signal);
  },
  prose({ model, el }) {
    model.on("change:value", () => {
      const scrolled = el.querySelector("[role=region]")?.scrollLeft;
      el.innerHTML = model.get("value");
      el.querySelector("[role=region]")?.scrollTo(scrolled, 0);
    });
  },
};

const { tr, tr_in } = bloomsLanguage;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
const isWholePage = () => "voila" in document.body.dataset; // and not a cell of a notebook
const WHO = "blooms-who";

// Storage may be refused, and nothing that is kept this way is worth stopping for.
function quietly(action) {
  try {
    return action();
  } catch {}
}

// Moves only what has to move, since a move takes the focus away.
function arrange(parent, elements) {
  elements.forEach((element, place) => {
    if (parent.children[place] !== element) parent.insertBefore(element, parent.children[place] ?? null);
  });
}

class Mirror {
  #models = new Map();

  // `send` gets a part's name, a message and its buffers. `canvasOf` finds the element of an ipycanvas.
  constructor(place, send, canvasOf) {
    Object.assign(this, { place, send, canvasOf });
  }

  take({ changes = [], gone = [], messages = [], visit = {} }) {
    const isFirst = !this.#models.size;
    gone.forEach((name) => this.#drop(name));
    for (const [name, change] of changes) Object.assign((this.#models.get(name) ?? this.#model(name, change.kind)).state, change);
    if (isFirst && changes.length) this.place.replaceChildren(this.#models.get(changes[0][0]).el);
    for (const [name, change] of changes) this.#models.get(name).emit(Object.keys(change).map((key) => `change:${key}`));
    for (const [name, content, buffers] of messages) this.#models.get(name)?.emit(["message"], content, buffers.map(bytesOf));
    if (visit.who) quietly(() => sessionStorage.setItem(WHO, visit.who));
    // Safari refuses when a key is held down; the next change catches up.
    if ("query" in visit) quietly(() => history.replaceState(history.state, "", bloomsLanguage.keptIn(`${location.pathname}?${visit.query}`.replace(/\?$/, ""))));
  }

  close() {
    [...this.#models.keys()].forEach((name) => this.#drop(name));
  }

  #drop(name) {
    this.#models.get(name).leaving.abort();
    this.#models.get(name).el.remove();
    this.#models.delete(name);
  }

  #model(name, kind) {
    const [listeners, el, leaving] = [{}, make("div"), new AbortController()];
    let [classes, children] = [[], []];
    const model = {
      state: {}, el, leaving, canvasOf: this.canvasOf,
      get: (key) => model.state[key],
      on: (event, listener) => (listeners[event] ??= []).push(listener),
      emit: (events, ...parts) => new Set(events.flatMap((event) => listeners[event] ?? [])).forEach((listener) => listener(...parts)),
      send: (content, buffers = []) => this.send(name, content, buffers),
    };
    model.on("change:classes", () => (el.classList.remove(...classes), el.classList.add(...(classes = model.get("classes")))));
    model.on("change:children", () => {
      const before = children;
      children = model.get("children").map((child) => this.#models.get(child).el);
      for (const child of before) if (!children.includes(child) && child.parentNode === el) child.remove();
      arrange(el, children);
    });
    this.#models.set(name, model);
    PARTS[kind]({ model, el, signal: leaving.signal });
    return model;
  }
}
