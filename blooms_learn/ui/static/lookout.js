// Tells the kernel once the reader is near. Until the panel comes, it shows the panel's words.
function render({ model, el }) {
  el.classList.add("blooms-lookout");
  el.textContent = model.get("text");
  el.tabIndex = 0; // so that Tab stops here, which brings it into view
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      try {
        model.send({});
      } catch {} // the page is being left, and its kernel has gone
    },
    { rootMargin: "40% 0px" },
  );
  // While Voilà is still laying out the page, every step is near the top.
  const settling = setInterval(() => {
    if (document.body.dataset.state === "loading") return;
    clearInterval(settling);
    watcher.observe(el);
  }, 10);
  return () => {
    clearInterval(settling);
    watcher.disconnect();
  };
}

export default { render };
