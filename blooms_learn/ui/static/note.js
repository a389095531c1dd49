// In ems. A note may not be on the page yet, where it could be measured.
function widthInBold(text) {
  const pen = Object.assign(make("canvas").getContext("2d"), { font: "650 100px system-ui, sans-serif" });
  return pen.measureText(text).width / 100;
}

// Shows a note's text, a sign of work in progress, and a problem, each in a region that screen readers announce.
// The reason for the text waits behind "Why?".
PARTS.note = function ({ model, el }) {
  el.classList.add("blooms-note");
  el.innerHTML = `
    <div role="status"><p class="blooms-text"></p><p class="blooms-unseen"></p><p class="blooms-busy"></p></div>
    <p class="blooms-why" aria-live="polite" hidden></p>
    <progress max="1"></progress>
    <div class="blooms-form"></div>
    <div role="alert"><p class="blooms-problem"></p></div>`;
  const [progress, buttons] = el.querySelectorAll("progress, .blooms-form");
  progress.ariaLabel = tr("Progress");
  const stop = make("button", { textContent: tr("Stop"), onclick: () => model.send({}) });
  const why = el.querySelector(".blooms-why");
  const ask = make("button", { className: "blooms-ask-why", textContent: tr("Why?"), onclick: () => showWhy(why.hidden) });

  function showWhy(isOpen) {
    why.hidden = !isOpen;
    ask.setAttribute("aria-expanded", isOpen);
    if (isOpen) why.scrollIntoView({ block: "nearest" });
  }

  function update() {
    if (!model.get("why") || el.querySelector(".blooms-text").textContent !== model.get("text")) showWhy(false);
    if (!model.get("why")) ask.remove();
    else if (!ask.parentNode) why.before(ask), el.style.setProperty("--why-width", `${widthInBold(ask.textContent)}em`);
    for (const part of ["text", "why", "unseen", "busy", "problem"]) {
      const paragraph = el.querySelector(`.blooms-${part}`);
      if (paragraph.textContent !== model.get(part)) paragraph.textContent = model.get(part);
    }
    el.dataset.tone = model.get("tone");
    if (!model.get("can_stop")) stop.remove();
    else if (!stop.parentNode) buttons.append(stop);
    progress.hidden = model.get("progress") === null;
    progress.value = model.get("progress") ?? 0;
  }

  // What is said of a learner's try should be seen, with its board, although they had scrolled only part of the way.
  function bringIntoView() {
    const screen = el.closest(".blooms-screen");
    el.closest(".blooms-said")?.scrollTo(0, 0);
    if (screen?.contains(document.activeElement) && ["right", "wrong"].includes(model.get("tone"))) {
      (screen.offsetHeight ? screen : screen.parentElement).scrollIntoView({ block: "nearest" });
    }
  }
  for (const name of ["text", "tone", "why", "unseen", "busy", "problem", "progress", "can_stop"]) model.on(`change:${name}`, update);
  model.on("change:text", bringIntoView);
};
