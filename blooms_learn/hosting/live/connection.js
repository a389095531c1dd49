// Joining, and coming back after a reload, a sleep, a lost network or a restart of the class.
const [REFUSED, TOO_FAST, ELSEWHERE, REMOVED, TOO_LONG] = [4000, 4001, 4002, 4003, 1009];
const [RETRY_MS, SILENCE_MS] = [2000, 25000];
const SECRET = "blooms-class-secret";
const { say } = window.bloomsFrame;
const [form, output, who] = ["#join", ".site-output", "#who"].map((name) => document.querySelector(name));
const LOST = form
  ? "This page cannot reach the class, and is trying again. The answers that you sent are safe."
  : "This page cannot reach the class. If you have started it again, use the page that opened. Every answer is safe.";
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

function askToJoin(reason = "") {
  hangUp();
  say("", "ready");
  mirror?.close();
  output.replaceChildren();
  who.hidden = true;
  form.hidden = false;
  form.querySelector("[role=alert]").textContent = reason;
  form.elements[form.elements.code.value ? "name" : "code"].focus();
}

function closed(hello, { code, reason }) {
  hangUp();
  if (code === REFUSED) return askToJoin(reason);
  if (code === ELSEWHERE) return say(reason, "stopped", ["Carry on here", () => connect()]);
  if (hello?.code && !form.hidden) return askToJoin("The class cannot be reached. Check your network, and try again.");
  const words = { [TOO_FAST]: reason, [TOO_LONG]: "That was too long to send." }[code];
  if (code === REMOVED) output.replaceChildren(), say(reason, "stopped", ["Somebody else is joining", () => askToJoin()]);
  else say(words || LOST, "stopped", ["Try now", () => connect()]);
  timer = setTimeout(connect, RETRY_MS * (1 + Math.random()));
}

function connect(hello = form && { secret }) {
  if (socket) return;
  const ours = (socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/\/$/, "")}/socket${location.search}`));
  const awaitNews = () => (clearTimeout(timer), (timer = setTimeout(() => closed(hello, {}), SILENCE_MS)));
  awaitNews();
  ours.onopen = () => hello && ours.send(JSON.stringify(hello));
  ours.onclose = (event) => closed(hello, event);
  ours.onmessage = ({ data }) => (awaitNews(), take(ours, JSON.parse(data)));
}

function take(from, news) {
  if (news.secret) keep(news.secret);
  if (!news.is_new) return mirror?.take(news);
  const base64 = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
  const send = (name, content, buffers) => from.readyState === WebSocket.OPEN && from.send(JSON.stringify([name, content, buffers.map(base64)]));
  mirror?.close();
  (mirror = new Mirror(output, send)).take(news);
  if (form) [form.hidden, who.hidden, who.firstChild.textContent] = [true, false, news.name];
  output.inert = false;
  say("", "ready");
}

if (form) {
  secret = quietly(() => localStorage.getItem(SECRET));
  form.elements.code.value = location.hash.slice(1, 21);
  history.replaceState(null, "", "/");
  who.lastChild.onclick = () => askToJoin(`To go on as ${who.firstChild.textContent}, load this page again.`);
  form.onsubmit = (event) => (event.preventDefault(), connect(Object.fromEntries(new FormData(form))));
}
if (form && !secret) askToJoin();
else connect();
