// anywidget stops following a view's classes as it renders, and may hear of one that was added at the start only later.
function followClasses(model, el) {
  let shown = [];
  const follow = () => {
    el.classList.remove(...shown);
    el.classList.add(...(shown = model.get("_dom_classes")));
  };
  model.on("change:_dom_classes", follow);
  follow();
}
