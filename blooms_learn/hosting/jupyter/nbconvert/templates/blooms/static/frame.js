// What every page's frame does, whether a server or the browser runs its Python.
// `data-state` on the body is "loading", "ready" or "stopped".
window.bloomsFrame = (() => {
  "use strict";

  const ANYWIDGET_LIMIT_MS = 2000;
  const { body } = document;
  const notice = document.getElementById("site-notice");
  const parts = () => [...document.querySelectorAll("main > div")];
  let pending;

  function say(message, state = "stopped", [label, onclick] = ["Load the page again", () => location.reload()]) {
    body.dataset.state = state;
    if ((notice.firstChild?.textContent ?? "") === message) return;
    const button = Object.assign(document.createElement("button"), { textContent: label, onclick });
    notice.replaceChildren(...(message ? [message, button] : []));
  }

  function followTheme() {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const apply = () => {
      body.dataset.jpThemeLight = String(!dark.matches);
      body.dataset.jpThemeName = dark.matches ? "JupyterLab Dark" : "JupyterLab Light";
    };
    dark.addEventListener("change", apply);
    apply();
  }

  // anywidget gives a widget two seconds to start, with no setting, and after that it ignores every update.
  function waitForSlowWidgets() {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => (ms === ANYWIDGET_LIMIT_MS ? new AbortController().signal : timeout(ms));
  }

  function notePlace() {
    if (body.dataset.state === "loading") return;
    const part = parts().findIndex((each) => each.getBoundingClientRect().bottom > innerHeight / 3);
    history.replaceState({ part, top: parts()[part]?.getBoundingClientRect().top }, "");
  }

  // The browser would scroll before the widgets are there, and so to the wrong place.
  function keepPlace() {
    const { part, top } = history.state ?? {};
    if (parts()[part]) scrollBy(0, parts()[part].getBoundingClientRect().top - top);
  }

  history.scrollRestoration = "manual";
  addEventListener("scroll", () => (clearTimeout(pending), (pending = setTimeout(notePlace, 100))));
  return { followTheme, keepPlace, say, waitForSlowWidgets };
})();
