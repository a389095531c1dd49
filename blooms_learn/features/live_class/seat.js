// A seat has one address, so its links are followed by the class.
PARTS.links = function ({ model, el }) {
  el.classList.add("blooms-box");
  el.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    event.preventDefault();
    model.send({ go: link.getAttribute("href") });
    scrollTo(0, 0);
  });
};

PARTS.clock = function ({ model, el, signal }) {
  const LOW_SECONDS = 20;
  let heardAt = 0;
  function show() {
    const left = Math.max(0, Math.ceil(model.get("seconds") - (model.get("is_running") ? (performance.now() - heardAt) / 1000 : 0)));
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (el.lastChild.textContent !== time) el.lastChild.textContent = time;
    el.dataset.clock = !model.get("is_running") ? "stopped" : left <= LOW_SECONDS ? "low" : "running";
  }
  const hear = () => ((heardAt = performance.now()), (el.firstChild.textContent = model.get("whose")), show());
  el.role = "timer";
  el.append(make("span"), make("b"));
  for (const name of ["whose", "seconds", "is_running"]) model.on(`change:${name}`, hear);
  const ticking = setInterval(show, 250);
  signal.addEventListener("abort", () => clearInterval(ticking));
};
