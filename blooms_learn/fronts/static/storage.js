// The browser's end of copies.py: the data folder in IndexedDB, version 1, with a record for each file.
// `home` names a server whose files these are a copy of. With none they are the only ones, and the tabs share them.
class Store {
  #unsaved = new Map(); // tried again with each later change
  #database = null;

  // `onSaved` is told whether all is safe, and of the files. `earlier` gives any that were kept in another way.
  constructor(name, { home = "", onSaved, earlier }) {
    Object.assign(this, { name, home, onSaved, earlier, tabs: quietly(() => new BroadcastChannel(name)) ?? { postMessage() {} } });
  }

  async start(send) {
    this.send = send;
    let files = await this.#transaction("readonly", (all) => answer(all.getAll())).catch(() => []);
    if (this.home) files = files.map((file) => (file.home === this.home ? { ...file, content: new Uint8Array() } : file));
    else this.tabs.onmessage = ({ data: names }) => this.#reread(names.map((name) => ["", name]));
    // One at a time to a server, which takes no long message.
    if (this.home) files.sort((a, b) => (b.home === this.home) - (a.home === this.home)).forEach((file) => this.#pass([file]));
    this.#pass(this.home ? [] : [...files, ...this.earlier()]);
    this.onSaved(true, files.filter(({ home }) => !home));
  }

  async save(changes) {
    for (const change of changes) {
      const key = JSON.stringify([change.home, change.name]);
      this.#unsaved.set(key, { ...change, was: (this.#unsaved.get(key) ?? change).was });
    }
    const [batch, clashes] = [[...this.#unsaved.values()], []];
    try {
      await this.#transaction("readwrite", (all) => Promise.all(batch.map(async ({ was, content, ...file }) => {
        if (!file.digest) return all.delete([file.home, file.name]);
        const there = !this.home && (await answer(all.get(["", file.name])));
        if (there && ![was, file.digest].includes(there.digest)) clashes.push(["", file.name], [(file.home = file.digest), file.name]);
        all.put({ ...file, content: bytesOf(content) });
      })));
    } catch {
      return this.onSaved(false, []);
    }
    this.#unsaved.clear();
    this.tabs.postMessage(batch.filter(({ home }) => !home).map(({ name }) => name));
    if (clashes.length) await this.#reread(clashes);
    this.onSaved(true, batch);
  }

  async #reread(keys) {
    const read = async (all, [home, name]) => (await answer(all.get([home, name]))) ?? (home ? [] : { home, name });
    const files = await this.#transaction("readonly", (all) => Promise.all(keys.map((key) => read(all, key)))).catch(() => []);
    this.#pass(files.flat().filter(({ home, name }) => !this.#unsaved.has(JSON.stringify([home, name]))));
  }

  #pass(files) {
    this.send({ files: files.map(({ content, ...file }) => file) }, files.map(({ content }) => content ?? new Uint8Array()));
  }

  async #transaction(mode, work) {
    if (!this.#database) {
      const opening = indexedDB.open(this.name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: ["home", "name"] });
      this.#database = await answer(opening);
      this.#database.onclose = this.#database.onversionchange = () => (this.#database?.close(), (this.#database = null));
    }
    const transaction = this.#database.transaction("files", mode);
    const ended = new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    const result = work(transaction.objectStore("files")).catch((failure) => (quietly(() => transaction.abort()), Promise.reject(failure)));
    return (await Promise.all([result, ended]))[0];
  }
}

function answer(request) {
  return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
}
