// Joining, and coming back after a reload, a sleep, a lost network or a restart of the class.
const [REFUSED, TOO_FAST, ELSEWHERE, REMOVED, AFRESH, STOPPED, TOO_LONG] = [4000, 4001, 4002, 4003, 4004, 4005, 1009];
const CARD_LETTERS = 8;
const [RETRY_MS, SILENCE_MS] = [2000, 25000];
const SECRET = "blooms-class-secret";
const { say } = window.bloomsFrame;
const [form, waiting, output, who] = ["#join", "#waiting", ".site-output", "#who"].map((name) => document.querySelector(name));
const LOST = form
  ? tr("This page cannot reach the class, and is trying again. The answers that you sent are safe.")
  : tr("This page cannot reach the class. If you have started it again, use the page that opened. Every answer is safe.");
let socket, mirror, timer, secret;
document.documentElement.classList.add("blooms-prefers-mute"); // thirty boards in one room

function keep(given) {
  secret = given;
  quietly(() => localStorage.setItem(SECRET, secret)); // if not, it lasts until the page is loaded again
}

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = null;
  output.inert = true;
}

// Nothing that the page showed stays in it.
function clear() {
  mirror?.close();
  output.replaceChildren();
  document.querySelector(".blooms-printing")?.remove();
  if (form) [who.hidden, waiting.hidden, who.firstChild.textContent] = [true, true, ""];
}

// A card says who its pupil is.
function fitTheCode() {
  const { code, name } = form.elements;
  name.parentNode.hidden = name.disabled = code.value.replace(/[^a-z]/gi, "").length >= CARD_LETTERS;
  return name.disabled;
}

const join = (more) => connect({ name: "", ...Object.fromEntries(new FormData(form)), ...more });

function wait({ may_be_another }) {
  [form.hidden, waiting.hidden, waiting.querySelector("[name=another]").hidden] = [true, false, !may_be_another];
  waiting.querySelector("p").textContent = may_be_another
    ? tr("The class has a pupil of that name. If that is you, your teacher will let you in.")
    : tr("This card is signed in on another device. Your teacher can let you in here.");
}

function askToJoin(reason = "") {
  hangUp();
  say("", "ready");
  clear();
  form.hidden = false;
  fitTheCode();
  form.querySelector("[role=alert]").textContent = reason;
  form.elements[form.elements.code.value && !form.elements.name.disabled ? "name" : "code"].focus();
}

function closed(hello, { code, reason }) {
  hangUp();
  if (code === REFUSED || (reason && hello?.code && who.hidden)) return askToJoin(reason);
  if (code === ELSEWHERE) return say(reason, "stopped", [tr("Carry on here"), () => connect()]);
  if (code === STOPPED) return clear(), say(reason, "stopped");
  if (code === AFRESH) return clear(), form ? askToJoin(tr("That meeting has ended.")) : location.assign(location.pathname);
  if (hello?.code && who.hidden) return askToJoin(tr("The class cannot be reached. Check your network, and try again."));
  const words = { [TOO_FAST]: reason, [TOO_LONG]: tr("That was too long to send.") }[code];
  if (code === REMOVED) clear(), say(reason, "stopped", [tr("Somebody else is joining"), () => askToJoin()]);
  else say(words || LOST, "stopped", [tr("Try now"), () => connect()]);
  timer = setTimeout(connect, RETRY_MS * (1 + Math.random()));
}

function connect(hello = form && { secret }) {
  if (socket) return;
  const query = new URLSearchParams(location.search);
  query.set("lang", bloomsLanguage.words.code); // this page's, though another tab may since have chosen another
  const ours = (socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${location.pathname.replace(/\/$/, "")}/socket?${query}`));
  const awaitNews = () => (clearTimeout(timer), (timer = setTimeout(() => closed(hello, {}), SILENCE_MS)));
  awaitNews();
  ours.onopen = () => hello && ours.send(JSON.stringify(hello));
  ours.onclose = ({ code, reason }) => closed(hello, { code, reason: ours.farewell ?? reason });
  ours.onmessage = ({ data }) => (awaitNews(), take(ours, JSON.parse(data)));
}

function take(from, news) {
  if (news.farewell) return (from.farewell = news.farewell);
  if (news.secret) keep(news.secret);
  if (news.name) who.firstChild.textContent = news.name;
  if (news.is_waiting) return wait(news);
  if (!news.is_new) return mirror?.take(news);
  const base64 = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
  const send = (name, content, buffers) => from.readyState === WebSocket.OPEN && from.send(JSON.stringify([name, content, buffers.map(base64)]));
  mirror?.close();
  (mirror = new Mirror(output, send)).take(news);
  if (form) [form.hidden, waiting.hidden, who.hidden] = [true, true, false];
  form?.reset(); // the next to use this device must not find a card's code in it
  output.inert = false;
  say("", "ready");
}

if (form) {
  secret = quietly(() => localStorage.getItem(SECRET));
  form.elements.code.value = location.hash.slice(1, 21);
  history.replaceState(null, "", bloomsLanguage.keptIn("/"));
  // Another language loads the page again, which must not lose a code that was scanned.
  document.getElementById("site-languages").onclick = ({ target }) => {
    if (target.matches("button") && !form.hidden) history.replaceState(null, "", `#${form.elements.code.value.replace(/\W/g, "")}`);
  };
  who.lastChild.onclick = () => askToJoin(tr("To go on as {name}, load this page again.", { name: who.firstChild.textContent }));
  form.onsubmit = (event) => (event.preventDefault(), join());
  form.elements.code.oninput = fitTheCode;
  waiting.querySelector("[name=another]").onclick = () => (hangUp(), join({ is_new: true }));
  waiting.querySelector("[name=back]").onclick = () => askToJoin();
  addEventListener("hashchange", () => location.reload()); // a card was scanned with this page open
}
if (form && fitTheCode()) askToJoin(), join();
else if (form && !secret) askToJoin();
else connect();
