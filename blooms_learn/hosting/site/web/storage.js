// Python's data folder, kept in the browser: one item for each file. Writing is immediate, so closing a tab loses nothing.
const PREFIX = `blooms-learn:${new URL("..", import.meta.url).pathname}:`;
// A large file that a page has open must not take the room of anybody's progress, so it lasts only as long as the tab.
const isOpened = (name) => name.startsWith("opened/");
const LARGEST_OPENED = 20_000;
const unsaved = new Map();

export function storedFiles() {
  try {
    const items = [localStorage, sessionStorage].flatMap((storage) => Object.entries(storage)).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(items.map(([key, content]) => [key.slice(PREFIX.length), content]));
  } catch {
    return {};
  }
}

// Says whether all is safe. What could not be saved is tried again with each later change.
export function store(files) {
  for (const [name, content] of [...unsaved, ...Object.entries(files)]) {
    try {
      if (content === null) [localStorage, sessionStorage].forEach((storage) => storage.removeItem(PREFIX + name));
      else (isOpened(name) && content.length > LARGEST_OPENED ? sessionStorage : localStorage).setItem(PREFIX + name, content);
      unsaved.delete(name);
    } catch {
      if (!isOpened(name)) unsaved.set(name, content);
    }
  }
  return !unsaved.size;
}

export function onChangeElsewhere(tell) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && tell({ [key.slice(PREFIX.length)]: localStorage.getItem(key) }));
}
