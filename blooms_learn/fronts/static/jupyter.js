// Joins the pages of a notebook to their kernel.
export function connect(line, manager) {
  document.getElementById("blooms-style")?.remove();
  document.head.append(make("style", { id: "blooms-style", textContent: line.get("style") }));
  const canvasOf = async (id) => (await manager.create_view(await manager.get_model(id))).el;
  const home = line.get("home");
  const store = home ? new Store("blooms-learn", { home, onSaved: (_, files) => files.length && navigator.storage?.persist?.() }) : null;
  const tab = new Tab((message, buffers) => line.send(message, undefined, buffers), { store, canvasOf });
  line.on("msg:custom", (news) => tab.take(news));
  return tab;
}
