// The page's end of the worker that runs Python. Messages are numbered, since each may get there in two ways.
export function startPython(onMessage, onFailure) {
  const tab = String(Math.random());
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: tab });
  const unheard = new Map();
  let sent = 0;
  worker.onerror = onFailure;
  worker.onmessage = ({ data: { text, buffers } }) => {
    const message = JSON.parse(text);
    unheard.get(message.heard)?.then?.();
    unheard.delete(message.heard);
    onMessage(message, buffers);
  };

  const helper = navigator.serviceWorker; // plain http has none, so there a long think does hold up a touch
  const offerInbox = () => helper?.controller && worker.postMessage({ hasInbox: true });
  helper?.addEventListener("controllerchange", offerInbox);
  helper?.addEventListener("message", ({ data, ports: [reply] }) => {
    if (data === tab) reply.postMessage([...unheard.values()].filter(({ buffers }) => !buffers.length).map(({ text }) => text));
  });
  helper?.startMessages();
  offerInbox();

  return function send(message, buffers = [], then = null) {
    const text = JSON.stringify({ number: ++sent, ...message });
    unheard.set(sent, { text, buffers, then });
    worker.postMessage({ text, buffers });
    return sent;
  };
}
