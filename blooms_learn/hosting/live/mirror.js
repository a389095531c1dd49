// The browser's end of mirror.py. It has boxes and HTML of its own, and runs the other widgets' scripts as anywidget does.
class Mirror {
  #models = new Map();
  #sources = [];
  #scripts = new Map();
  #styles = new Map();

  constructor(send) {
    this.send = send;
  }

  // Returns the page, if this is the first news of it.
  async take({ root, sources = [], changes = {}, gone = [], messages = [] }) {
    this.#sources.push(...sources);
    const entries = Object.entries(changes);
    await Promise.all(entries.map(([, change]) => this.#load(change)));
    for (const name of gone) this.#drop(name);
    const fresh = entries.filter(([name]) => !this.#models.has(name)).map(([name]) => this.#model(name));
    for (const [name, change] of entries) Object.assign(this.#models.get(name).state, change);
    for (const model of fresh) this.#render(model);
    for (const [name, change] of entries) for (const key of Object.keys(change)) this.#models.get(name).emit(`change:${key}`);
    const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    for (const [name, content, buffers] of messages) this.#models.get(name)?.emit("msg:custom", content, buffers.map(bytes));
    return this.#models.get(root)?.el;
  }

  close() {
    for (const name of [...this.#models.keys()]) this.#drop(name);
    for (const style of this.#styles.values()) style.remove();
  }

  #drop(name) {
    this.#models.get(name).cleanUp?.();
    this.#models.delete(name);
  }

  async #load({ _esm, _css }) {
    if (_css !== undefined && !this.#styles.has(_css)) {
      this.#styles.set(_css, document.head.appendChild(document.createElement("style")));
      this.#styles.get(_css).textContent = this.#sources[_css];
    }
    if (_esm === undefined || this.#scripts.has(_esm)) return;
    this.#scripts.set(_esm, null);
    this.#scripts.set(_esm, (await import(URL.createObjectURL(new Blob([this.#sources[_esm]], { type: "text/javascript" })))).default);
  }

  #model(name) {
    const listeners = {};
    const text = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
    const model = {
      state: {},
      el: document.createElement("div"),
      get: (key) => model.state[key],
      on: (event, listener) => (listeners[event] ??= []).push(listener),
      emit: (event, ...parts) => listeners[event]?.forEach((listener) => listener(...parts)),
      send: (content, _callbacks, buffers = []) => this.send([name, content, buffers.map(text)]),
    };
    this.#models.set(name, model);
    return model;
  }

  #render(model) {
    const { el, state } = model;
    if ("_esm" in state) return (model.cleanUp = this.#scripts.get(state._esm).render({ model, el }));
    model.on("change:_dom_classes", () => (el.className = ["children" in state ? "widget-box" : "", ...state._dom_classes].join(" ")));
    model.on("change:children", () => el.replaceChildren(...state.children.map((name) => this.#models.get(name).el)));
    model.on("change:value", () => {
      const scrolled = el.querySelector("[role=region]")?.scrollLeft;
      el.innerHTML = `<div class="widget-html-content">${state.value}</div>`;
      el.querySelector("[role=region]")?.scrollTo(scrolled, 0);
    });
  }
}
