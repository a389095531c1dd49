// What a presenter needs of the browser: stepping keys, the whole screen, and words as large as will fit.
const CLICKER = { PageDown: "next", PageUp: "back" };
const ARROWS = { ArrowRight: "next", ArrowLeft: "back", ArrowDown: "down", ArrowUp: "up" };
const ENDS = { Home: "start", End: "end" }; // of a line, on the analysis board

const SMALLEST_FIT = 0.5; // words that still do not fit scroll in their own box

function fitWords(box) {
  let fit = 1;
  do box.style.setProperty("--fit", fit);
  while (box.scrollHeight > box.clientHeight + 1 && (fit -= 0.05) >= SMALLEST_FIT);
}

PARTS.presenter = function ({ model, el, signal }) {
  el.classList.add("blooms-form");
  const hasThePage = isWholePage(); // in JupyterLab the keys are the notebook's
  const page = () => el.closest(".blooms-demonstration");
  let cameByPointer = false;

  function meaning({ key, target, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey || !(hasThePage || page()?.contains(target))) return null;
    // Some clickers send arrows, so those step too, unless the teacher is typing or has come by the keyboard.
    const isTyping = target.matches("textarea, input:not([type=checkbox])") && target.value;
    const usesArrows = isTyping || (target.matches("select, [data-space]") && !cameByPointer);
    const end = el.closest(".blooms-analysis") && ENDS[key];
    return CLICKER[key] ?? (usesArrows ? null : (ARROWS[key] ?? end));
  }

  function onKey(event) {
    if (event.key === "Tab") cameByPointer = false;
    const step = meaning(event);
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    model.send({ step });
  }

  if (document.fullscreenEnabled) {
    const button = make("button", { textContent: tr("Full screen") });
    const whole = () => (hasThePage ? document.documentElement : el.closest(".blooms-fullscreen"));
    button.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : whole().requestFullscreen());
    el.append(button);
  }
  const options = { capture: true, signal };
  window.addEventListener("keydown", onKey, options);
  window.addEventListener("pointerdown", () => (cameByPointer = true), options);

  // The boxes may reach the page after this part does.
  const boxes = () => page()?.querySelectorAll(".blooms-words") ?? [];
  const sizeWatcher = new ResizeObserver((changes) => changes.forEach(({ target }) => fitWords(target)));
  const refit = () => boxes().forEach((box) => (sizeWatcher.observe(box), fitWords(box)));
  const textWatcher = new MutationObserver(refit);
  const arrival = new ResizeObserver(() => page() && (textWatcher.observe(page(), { childList: true, subtree: true }), refit()));
  arrival.observe(el);
  signal.addEventListener("abort", () => [sizeWatcher, textWatcher, arrival].forEach((watcher) => watcher.disconnect()));
};
