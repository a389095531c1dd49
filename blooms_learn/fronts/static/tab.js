// The browser's end of tab.py: a mirror for each output in view, and the files that are to be kept.
class Tab {
  #views = new Map();
  #inOrder;

  constructor(send, { store, canvasOf } = {}) {
    Object.assign(this, { send, store, canvasOf });
    this.ready = this.#inOrder = Promise.resolve(store?.start(send));
  }

  // Resolves once the output is in `place`.
  async show(output, place, signal) {
    await this.ready;
    if (signal.aborted) return;
    const view = String(Math.random());
    const mirror = new Mirror(place, (part, content, buffers) => this.send({ view, part, content }, buffers), this.canvasOf);
    signal.addEventListener("abort", () => (this.#views.delete(view), mirror.close(), quietly(() => this.send({ view, close: true }))));
    const { words, wishes } = bloomsLanguage;
    const visit = { url: isWholePage() ? location.href : "", who: quietly(() => sessionStorage.getItem(WHO)) ?? "" };
    this.send({ view, open: output, ...visit, wishes: words?.code ?? wishes().join(), needs_words: !words });
    await new Promise((onShown) => this.#views.set(view, { mirror, onShown }));
  }

  // Nothing is shown as done before it is saved.
  take({ views, files }) {
    const show = () => Object.entries(views).forEach(([view, news]) => {
      if (news.words && this.#views.has(view)) bloomsLanguage.words ??= news.words;
      this.#views.get(view)?.mirror.take(news);
      this.#views.get(view)?.onShown();
    });
    this.#inOrder = this.#inOrder.then(() => files.length && this.store.save(files)).then(show).catch(reportError);
  }
}
