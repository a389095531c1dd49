// A page of the static site. Python takes seconds to start, so a link swaps the page's content and keeps it running.
const { body } = document;
const { keepPlace, say, cannotStart, takeWords, wanted } = window.bloomsFrame;
const FOLDER = new URL("..", import.meta.url);
const helper = navigator.serviceWorker; // plain http has none, so there a long think does hold up a touch

// The pages at the site's own addresses are in one language. Those in the others lie in its build.
const languageFolder = (code) => new URL(`languages/${code}/`, import.meta.url);
const swap = (page, ...parts) => parts.forEach((part) => document.querySelector(part).replaceWith(page.querySelector(part)));

async function pageAt(address) {
  const text = await fetch(address).then((reply) => (reply.ok ? reply.text() : "")).catch(() => "");
  return new DOMParser().parseFromString(text, "text/html");
}

// Offline, a language that has not been in use is not to be had, and the page stays as it is.
async function inLanguage(code, page) {
  if (JSON.parse(page.getElementById("site-words").textContent).code === code) return page;
  const other = await pageAt(languageFolder(code) + page.body.dataset.page);
  return other.body.dataset.build ? other : page;
}

// A worker cannot count the screen's touch points, by which Pyodide knows an iPad and avoids a crash there.
const newWorker = (job, code = "") => new Worker(new URL("worker.js", import.meta.url), { type: "module", name: `${job} ${navigator.maxTouchPoints} ${code}` });

const first = await inLanguage(wanted, document);
if (first !== document) {
  takeWords(first);
  document.title = first.title;
  swap(first, ".site-header", "#site-warning", "main", "#site-fault");
}
body.removeAttribute("data-translating");

// Messages are numbered, since each may get to a busy worker in two ways.
const tabName = String(Math.random());
const worker = newWorker(tabName, bloomsLanguage.words.code);
const unheard = new Map();
let sent = 0;
let opening = null; // the number of the message that opens this page, and the views that it has led to

function send(message, buffers = []) {
  const text = JSON.stringify({ number: ++sent, ...message });
  unheard.set(sent, buffers.length ? null : text);
  worker.postMessage({ text, buffers });
  return sent;
}

worker.onerror = cannotStart;
worker.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  unheard.delete(message.heard);
  if (message.views) tab.take(message);
  else if (message.download) saveFile(message.download, bytesOf(message.content));
  else if (message.page && message.page === opening.number) showCell(message);
};

const offerInbox = () => helper?.controller && worker.postMessage({ hasInbox: true });
helper?.addEventListener("controllerchange", offerInbox);
helper?.addEventListener("message", ({ data, ports: [reply] }) => {
  if (data === tabName) reply.postMessage([...unheard.values()].filter(Boolean));
});
helper?.startMessages();
offerInbox();

function shown({ output, picture, words }, place = make("div")) {
  if (words) return make("pre", { textContent: words });
  if (picture) return make("div", { className: "site-picture", innerHTML: picture });
  opening.views.push(tab.show(output, place, opening.leaving.signal));
  return place;
}

async function showCell({ cell, outputs, failed }) {
  const [ours, place] = [opening, document.querySelector(`[data-cell="${cell}"]`)];
  if (failed) place.replaceChildren(document.getElementById("site-fault").content.cloneNode(true));
  else if (outputs?.length === 1 && outputs[0].output) shown(outputs[0], place); // a preview stays until then
  else if (outputs?.length) place.replaceChildren(...outputs.map((each) => shown(each)));
  else place?.remove();
  if (place) return;
  await Promise.all(ours.views);
  if (ours !== opening) return;
  say("", "ready");
  keepPlace();
  keepForOffline(); // only now, so as not to slow the first visit
}

function open() {
  const cells = JSON.parse(document.getElementById("site-cells").textContent);
  opening = { number: send({ cells }), views: [], leaving: new AbortController() };
}

async function go(address, isNew) {
  const [earlier, ours] = [opening, (opening = {})];
  earlier.leaving?.abort();
  body.dataset.state = "loading";
  let page = await pageAt(address.origin + address.pathname);
  if (page.body.dataset.build === body.dataset.build) page = await inLanguage(bloomsLanguage.words.code, page);
  if (ours !== opening) return;
  if (isNew && !page.body.dataset.build) return location.assign(address); // it is no page of ours
  const asked = bloomsLanguage.askedBy(address.href);
  if (isNew && address.href !== location.href) history.pushState(null, "", asked ? address : bloomsLanguage.keptIn(address));
  if (page.body.dataset.build !== body.dataset.build) return location.reload(); // a new build is taken whole
  if (asked && asked !== bloomsLanguage.words.code) return location.reload(); // and so is another language
  document.title = page.title;
  swap(page, "header nav", "main");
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

const tab = new Tab(send, { store: siteStore(FOLDER.pathname, (who) => send({ rescue: who })) });
open();
