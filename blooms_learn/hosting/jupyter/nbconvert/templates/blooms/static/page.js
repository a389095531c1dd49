// The life of a served page: loading, ready, and what to say when its kernel or its server has gone.
(() => {
  "use strict";

  const { binderForgets } = document.body.dataset;
  const { tr } = bloomsLanguage;
  const ON_BINDER = binderForgets && [
    tr("This page has stopped."),
    binderForgets,
    tr("Load the page again. If that fails, check your connection, or open the launch link again and upload what you downloaded."),
  ].join(" ");
  const KERNEL_GONE =
    ON_BINDER || tr("This page has stopped working. Your saved progress is safe. Load the page again to carry on.");
  const SERVER_GONE =
    ON_BINDER ||
    tr("This page cannot reach Blooms Learn. If you stopped it, start it again and use the page that opens: your saved progress is safe. On a network, check your connection.");
  const PATIENCE_MS = 3000;
  const LOOK_AGAIN_MS = 60000;

  const body = document.body;
  const { keepPlace, say } = window.bloomsFrame;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const settings = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "";
  let kernelIsGone = false;

  function hideToken() {
    const address = new URL(location.href);
    if (!address.searchParams.has("token")) return;
    address.searchParams.delete("token");
    history.replaceState(null, "", address);
  }

  function followTheme() {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const apply = () => {
      body.dataset.jpThemeLight = String(!dark.matches);
      body.dataset.jpThemeName = dark.matches ? "JupyterLab Dark" : "JupyterLab Light";
    };
    dark.addEventListener("change", apply);
    apply();
  }

  function loseKernel() {
    kernelIsGone = true;
    say(KERNEL_GONE);
  }

  // Only a person's clicks may keep a server from looking idle to its host.
  async function askServer() {
    const { baseUrl, kernelId } = settings();
    const options = { cache: "no-store", headers: { "X-XSRFToken": xsrf() }, signal: AbortSignal.timeout(20000) };
    return (await fetch(`${baseUrl}api/kernels/${kernelId}?no_track_activity=1`, options).catch(() => null))?.status;
  }

  async function explainSilence() {
    if (settings().kernelId && (await askServer()) === 404) loseKernel();
    else if (!kernelIsGone) say(SERVER_GONE);
  }

  function watch(kernel) {
    const isConnected = () => kernel.connectionStatus === "connected" && !kernel.isDisposed;
    const check = async () => {
      await pause(PATIENCE_MS); // a blink of the network, or leaving the page, is no cause for alarm
      if (!isConnected()) await explainSilence();
      if (isConnected() && !kernelIsGone && body.dataset.state === "stopped") say("", "ready");
    };
    kernel.connectionStatusChanged.connect(check);
    kernel.disposed.connect(check);
    kernel.statusChanged.connect((_, status) => {
      if (status === "dead") loseKernel();
    });
    kernel.iopubMessage.connect((_, message) => {
      if (message.header.msg_type === "shutdown_reply") loseKernel(); // the host found it idle
    });
    const lookForKernel = async () => {
      if (document.hidden || kernelIsGone) return;
      const status = await askServer();
      if (status === 404) loseKernel();
      else if (status === 200 && kernel.connectionStatus === "disconnected") kernel.reconnect().catch(() => {});
    };
    setInterval(lookForKernel, LOOK_AGAIN_MS);
    document.addEventListener("visibilitychange", lookForKernel);
    window.addEventListener("online", lookForKernel);
  }

  const isDrawn = (output) => !output.querySelector(":scope > script, .blooms-output:empty") && output.textContent !== "Loading widget...";

  // Voilà can look for a widget before its kernel has listed them. Loading again mends that, but is tried only once.
  function mendLostWidgets() {
    const hasTried = history.state?.hasTried;
    const isLost = [...document.querySelectorAll(".site-output")].some((it) => it.textContent.includes("Error displaying widget"));
    history.replaceState({ ...history.state, hasTried: isLost }, "");
    if (isLost) hasTried ? say(KERNEL_GONE) : location.reload();
    return isLost;
  }

  async function start() {
    // Voilà sets `jupyterapp` once it has looked for the kernel. A page that was cut short has nothing to wait for.
    while (!window.jupyterapp && document.getElementById("site-end")) await pause(10);
    const manager = document.getElementById("site-end") && window.jupyterapp.widgetManager;
    if (!manager) return explainSilence();
    watch(manager.kernel);
    const outputs = [...document.querySelectorAll("div.site-output")];
    while (body.dataset.state === "loading" && !(manager.restoredStatus && outputs.every(isDrawn))) await pause(10);
    if (mendLostWidgets()) return;
    const heading = document.querySelector("main h1")?.firstChild?.textContent.trim();
    if (heading && heading !== document.title) document.title = `${heading} · ${document.title}`;
    if (body.dataset.state === "loading") say("", "ready");
    keepPlace();
  }

  window.voila_heartbeat = () => {}; // Voilà calls this while a slow cell runs
  hideToken();
  followTheme();
  window.addEventListener("load", start);
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
