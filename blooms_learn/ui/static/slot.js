// Tells Python once the reader is near. Until the panel comes, it shows the panel's words.
PARTS.slot = function ({ model, el, signal }) {
  el.classList.add("blooms-box");
  const words = make("div", { className: "blooms-lookout", tabIndex: 0 }); // so that Tab stops here, which brings it into view
  const watcher = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) watcher.disconnect(), quietly(() => model.send({})); // its kernel may have gone
  }, { rootMargin: "40% 0px" });
  // While the page is still being laid out, every step is near the top.
  const settling = setInterval(() => document.body.dataset.state !== "loading" && (clearInterval(settling), watcher.observe(words)), 10);
  model.on("change:text", () => el.append(Object.assign(words, { textContent: model.get("text") })));
  signal.addEventListener("abort", () => (clearInterval(settling), watcher.disconnect()));
};
