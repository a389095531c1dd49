// The parts of a form that the browser works by itself, with no word to Python.
const keepKeys = (event) => event.stopPropagation(); // or JupyterLab takes them as commands
const keepPressingKeys = (event) => [" ", "Enter"].includes(event.key) && keepKeys(event);

// The button that opens a form's rare controls, and their list.
function moreMenu() {
  const [GAP, ROOM] = [6, 290];
  const list = make("div", { className: "blooms-form blooms-more", popover: "auto", role: "group", ariaLabel: tr("More") });
  const button = make("button", { className: "blooms-opener", textContent: tr("More"), title: tr("More"), popoverTargetElement: list });
  button.addEventListener("keydown", keepPressingKeys);
  const close = () => list.matches(":popover-open") && list.hidePopover();
  list.addEventListener("keydown", ({ key }) => key === "Escape" && close(), { capture: true });
  list.onbeforetoggle = () => {
    const { top, bottom, right } = button.getBoundingClientRect();
    const [above, below] = [top - 2 * GAP, innerHeight - bottom - 2 * GAP];
    const opensUp = below < Math.min(above, ROOM);
    Object.assign(list.style, {
      top: opensUp ? "auto" : `${bottom + GAP}px`,
      bottom: opensUp ? `${innerHeight - top + GAP}px` : "auto",
      left: `max(${GAP}px, ${right}px - var(--width))`,
      maxHeight: `${opensUp ? above : below}px`,
    });
  };
  list.ontoggle = ({ newState }) => newState === "open" && list.querySelectorAll("[data-preference]").forEach((tick) => tick.recall());
  return { list, close, parts: [button, list] };
}

// Until the browser has a choice stored, the page's class stands, which a host may have set.
function prefers(key) {
  const [name, page] = [`blooms-prefers-${key}`, document.documentElement.classList];
  return page.toggle(name, !!(quietly(() => localStorage.getItem(name)) ?? page.contains(name)));
}

function prefer(key, isOn) {
  document.documentElement.classList.toggle(`blooms-prefers-${key}`, isOn);
  quietly(() => localStorage.setItem(`blooms-prefers-${key}`, isOn ? "yes" : ""));
}

function preference({ key, label }) {
  const tick = make("input", { type: "checkbox", onkeydown: keepPressingKeys });
  tick.dataset.preference = key;
  tick.recall = () => (tick.checked = prefers(key));
  tick.onchange = () => prefer(key, tick.checked);
  tick.recall();
  const control = make("label", { className: "blooms-tick" });
  control.append(make("span", { textContent: label }), tick);
  return control;
}

function onward() {
  const control = make("button", { onkeydown: keepPressingKeys });
  control.onclick = ({ detail: clicks }) => {
    const next = control.closest(".jp-Cell")?.nextElementSibling;
    if (!next || clicks > 1) return; // the last of a run of clicks was meant for the button that was here
    next.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth" });
  };
  return control;
}

function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Sheets of SVG, one to a page. Their frame stays until the next time, as some browsers read it after `print` returns.
function printSheets({ print: name, width, height }, buffers) {
  const paper = document.implementation.createHTMLDocument(name);
  const style = `@page { size: ${width}mm ${height}mm; margin: 0 }
    body { margin: 0 } svg { display: block; break-inside: avoid } svg + svg { break-before: page }`;
  paper.documentElement.lang = bloomsLanguage.words.tag;
  paper.head.append(make("style", { textContent: style }));
  paper.body.innerHTML = buffers.map((buffer) => new TextDecoder().decode(buffer)).join("");
  const srcdoc = `<!doctype html>${paper.documentElement.outerHTML}`;
  const frame = make("iframe", { className: "blooms-printing", inert: true, srcdoc });
  frame.style.cssText = "position: fixed; top: 0; width: 0; height: 0; border: 0"; // one not displayed may print blank
  frame.onload = () => frame.contentWindow.print();
  document.querySelector(".blooms-printing")?.remove();
  document.body.append(frame);
}
