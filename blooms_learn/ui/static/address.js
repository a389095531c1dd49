function render({ model, el }) {
  el.style.display = "none";
  if (!("voila" in document.body.dataset)) return; // in JupyterLab the address is the notebook's
  function follow() {
    try {
      history.replaceState(history.state, "", `${location.pathname}?${model.get("query")}`.replace(/\?$/, ""));
    } catch {} // Safari refuses when a key is held down; the next change catches up
  }
  model.on("change:query", follow);
  follow();
}

export default { render };
