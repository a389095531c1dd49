// One output in a notebook. The script that shows it comes once for all of them, with the line to their kernel.
async function render({ model, el }) {
  el.classList.add("blooms-output");
  const manager = model.widget_manager;
  const line = await manager.get_model(model.get("line"));
  const load = () => import(URL.createObjectURL(new Blob([line.get("script")], { type: "text/javascript" })));
  const tab = await (line.bloomsTab ??= load().then(({ connect }) => connect(line, manager)));
  const leaving = new AbortController();
  tab.show(model.get("output"), el, leaving.signal);
  return () => leaving.abort();
}

export default { render };
