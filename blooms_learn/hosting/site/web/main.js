// A page of the static site. Python takes seconds to start, so a link swaps the page's content and keeps it running.
import { startPython } from "./python.js";
import { onChangeElsewhere, store, storedFiles } from "./storage.js";
import { Widgets } from "./widgets.js";

const { body } = document;
const { followTheme, keepPlace, say, waitForSlowWidgets } = window.bloomsFrame;
const FOLDER = new URL("..", import.meta.url).href;
const FAILED = "This page could not start. Check your connection, or try a newer browser. Your saved progress is safe.";
const NOT_SAVING =
  "This browser's storage is full or switched off, so your work will be gone when you close this tab. " +
  "Download your progress here, and any homework or demonstration on its own page.";

const send = startPython(hear, () => say(FAILED));
const widgets = new Widgets(send);
let opening = null; // the number of the message that opens this page, and the views that it has led to

function hear(message, buffers) {
  if (message.comm) widgets.hear(message, buffers);
  else if (message.files) say(store(message.files) ? "" : NOT_SAVING, body.dataset.state, ["Download progress", () => send({ rescue: true })]);
  else if (message.download) Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob(buffers)), download: message.download }).click();
  else if (message.page && message.page === opening.number) showPart(message);
}

function shown({ widget, picture, words }) {
  if (words) return Object.assign(document.createElement("pre"), { textContent: words });
  const part = Object.assign(document.createElement("div"), picture && { className: "site-picture", innerHTML: picture });
  if (widget) opening.views.push(widgets.show(widget, part));
  return part;
}

async function showPart({ cell, outputs, failed }) {
  const place = document.querySelector(`[data-cell="${cell}"]`);
  if (failed) place.replaceChildren(document.getElementById("site-fault").content.cloneNode(true));
  else if (outputs?.length === 1 && outputs[0].widget) opening.views.push(widgets.show(outputs[0].widget, place)); // a preview stays until then
  else if (outputs?.length) place.replaceChildren(...outputs.map(shown));
  else place?.remove();
  if (place) return;
  const ours = opening;
  await Promise.all(ours.views);
  if (ours !== opening) return;
  body.dataset.state = "ready";
  keepPlace();
  navigator.serviceWorker?.register(`${FOLDER}service-worker.js`).catch(() => {}); // only now, so as not to slow the first visit
}

// A link that carries a file has it after the "#", where no host sees it or limits its length.
function open() {
  const cells = JSON.parse(document.getElementById("site-cells").textContent);
  const query = location.hash.includes("=") && !location.search ? location.hash.slice(1) : location.search.slice(1);
  opening = { number: send({ cells, address: location.href, query }), views: [] };
}

async function go(address, isNew) {
  const ours = (opening = {});
  body.dataset.state = "loading";
  widgets.takeDown();
  const reply = await fetch(address.origin + address.pathname).catch(() => null);
  const page = new DOMParser().parseFromString(reply?.ok ? await reply.text() : "", "text/html");
  if (ours !== opening) return;
  if (isNew && !page.body.dataset.build) return location.assign(address); // it is no page of ours
  if (isNew && address.href !== location.href) history.pushState(null, "", address);
  if (page.body.dataset.build !== body.dataset.build) return location.reload(); // a new build is taken whole
  document.title = page.title;
  widgets.takeDown();
  for (const part of ["header", "main"]) document.querySelector(part).replaceWith(page.querySelector(part));
  scrollTo(0, 0);
  open();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || link.target || link.download || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const address = new URL(link.href);
  if (!address.href.startsWith(FOLDER) || !/(\.html|\/)$/.test(address.pathname) || link.getAttribute("href") === "") return;
  event.preventDefault();
  if (link.getAttribute("href").startsWith("#")) document.getElementById(address.hash.slice(1))?.scrollIntoView();
  else go(address, true);
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("popstate", () => go(new URL(location.href), false));

followTheme();
waitForSlowWidgets();
onChangeElsewhere((files) => send({ files }));
send({ files: storedFiles() });
open();
