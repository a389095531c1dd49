// What every page's frame does, whether a server or the browser runs its Python.
// `data-state` on the body is "loading", "ready" or "stopped".
window.bloomsFrame = (() => {
  "use strict";

  const LONG_LOAD_MS = 45000;
  const { body } = document;
  const { tr, settle } = bloomsLanguage;
  const notice = document.getElementById("site-notice");
  const parts = () => [...document.querySelectorAll("main > div")];
  let pending;

  function say(message, state = "stopped", [label, onclick] = [tr("Load the page again"), () => location.reload()]) {
    body.dataset.state = state;
    if ((notice.firstChild?.textContent ?? "") === message) return;
    const button = Object.assign(document.createElement("button"), { textContent: label, onclick });
    notice.replaceChildren(...(message ? [message, button] : []));
  }

  const cannotStart = () => say(tr("This page could not start. Check your connection, or try a newer browser. Your saved work is safe."));

  function warnIfSlow() {
    if (body.dataset.state === "loading" && !notice.firstChild) say(tr("This page is taking a long time. You can wait, or load it again."), "loading");
  }

  function notePlace() {
    if (body.dataset.state === "loading") return;
    const part = parts().findIndex((each) => each.getBoundingClientRect().bottom > innerHeight / 3);
    history.replaceState({ part, top: parts()[part]?.getBoundingClientRect().top }, "");
  }

  // The browser would scroll before the parts are there, and so to the wrong place.
  function keepPlace() {
    const { part, top } = history.state ?? {};
    if (parts()[part]) scrollBy(0, parts()[part].getBoundingClientRect().top - top);
  }

  function takeWords(page) {
    bloomsLanguage.words = JSON.parse(page.getElementById("site-words").textContent);
    document.documentElement.lang = bloomsLanguage.words.tag;
  }

  // A server writes a page in the language that it was asked for, but never sees what follows a "#".
  // The static site has no server, and fetches the `wanted` one for itself.
  function findLanguage() {
    const { code, known } = bloomsLanguage.words;
    const isAsked = bloomsLanguage.askedBy(location.href);
    const chosen = settle(known) ?? code;
    if (body.matches(".site-static")) return bloomsLanguage.firstOf(bloomsLanguage.wishes(body.dataset.language), known) ?? code;
    if (isAsked && chosen !== code && !bloomsLanguage.askedBy(location.href)) location.reload();
    return code;
  }

  takeWords(document);
  const wanted = findLanguage();
  body.toggleAttribute("data-translating", wanted !== bloomsLanguage.words.code);
  addEventListener("click", ({ target }) => {
    if (target.matches("#site-languages > button")) settle(bloomsLanguage.words.known, target.dataset.language), location.reload();
  });
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => (clearTimeout(pending), (pending = setTimeout(notePlace, 100))));
  if (body.matches(".site-static")) addEventListener("error", () => body.dataset.state === "loading" && cannotStart());
  setTimeout(warnIfSlow, LONG_LOAD_MS);
  return { cannotStart, keepPlace, say, takeWords, wanted };
})();
