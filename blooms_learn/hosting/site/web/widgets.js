// Jupyter's own widget manager, with messages that go to our worker in place of a kernel.
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import "@jupyter-widgets/controls/css/widgets-base.css";
import "@lumino/widgets/style/widget.css";

const modules = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls };
// These two come as AMD modules, out of their Python packages.
window.define = Object.assign((needs, make) => (modules[document.currentScript.dataset.name] = make(...needs.map((name) => modules[name]))), { amd: {} });
const loaded = Promise.all(["anywidget", "ipycanvas"].map((name) => new Promise((onload, onerror) => {
  const script = Object.assign(document.createElement("script"), { src: new URL(`${name}.js`, import.meta.url), onload, onerror });
  script.dataset.name = name;
  document.head.append(script);
}))).then(() => delete window.define);

export class Widgets extends ManagerBase {
  #comms = new Map();
  #shown = [];

  constructor(send) {
    super();
    this.send = send;
  }

  async loadClass(name, module) {
    await loaded;
    return modules[module][name];
  }

  hear({ kind, comm: id, data, metadata }, buffers) {
    const message = { content: { comm_id: id, data }, metadata, parent_header: {}, buffers: buffers.map((each) => new DataView(each.buffer)) };
    if (kind === "comm_open") return this.handle_comm_open(this.#open(id), message);
    if (kind === "comm_close") this.get_model(id).then(({ canvas }) => canvas && (canvas.width = 0), () => {});
    this.#comms.get(id)?.take(kind, message);
    if (kind === "comm_close") this.#comms.delete(id);
  }

  async show(id, place) {
    const view = await this.create_view(await this.get_model(id));
    if (!place.isConnected) return;
    place.replaceChildren();
    view.luminoWidget.constructor.attach(view.luminoWidget, place);
    this.#shown.push(view);
  }

  // Before the page's content is swapped: a view can be taken down only while it is on the page.
  // Closed widgets stay in memory, so here and in `hear` their canvases, of 5 MB each, are emptied.
  takeDown() {
    for (const view of this.#shown.splice(0)) {
      view.el.querySelectorAll("canvas").forEach((canvas) => (canvas.width = 0));
      view.remove();
    }
  }

  // A model listens only once its class has loaded, so messages wait for that.
  #open(id) {
    const listeners = {};
    const listened = Promise.withResolvers();
    const comm = {
      comm_id: id,
      take: (kind, message) => listened.promise.then(() => listeners[kind](message)),
      on_close: (listener) => (listeners.comm_close = listener),
      on_msg: (listener) => ((listeners.comm_msg = listener), listened.resolve()),
      send: (data, callbacks, _metadata, buffers = []) =>
        String(this.send({ comm: id, data }, buffers, () => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } }))),
      close() {},
    };
    this.#comms.set(id, comm);
    return comm;
  }
}
