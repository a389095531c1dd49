// Builds a row of controls from their descriptions, and reports their use. Files go up and down through here.
let wasOnce = false;

// JupyterLab opens a notebook without its parameters, so from there a link that has some goes to Voilà's page.
function addressOf({ address }) {
  const [, base, folder] = location.pathname.match(/^(.*?)\/(?:lab|doc)\/(?:workspaces\/[^/]+\/)?tree\/(.*\/)?/) ?? [];
  const isLost = base !== undefined && !("voila" in document.body.dataset) && address.includes("?");
  return isLost ? `${base}/voila/render/${folder ?? ""}${address}` : address;
}

function render({ model, el }) {
  el.classList.add("blooms-form");
  let shown = new Map();
  let expectsDownload = false;
  let unheard = null; // names the last change made to a field, until the kernel has dealt with it

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const keepKeys = (event) => event.stopPropagation(); // or JupyterLab takes them as commands
  const keepPressingKeys = (event) => [" ", "Enter"].includes(event.key) && keepKeys(event);

  async function upload({ key, limit }, files) {
    const unread = [];
    for (const file of files) {
      const content = file.size <= limit && (await file.arrayBuffer().catch(() => null));
      if (content) model.send({ file: file.name }, undefined, [content]);
      else unread.push(file.name);
    }
    model.send({ key, unread });
  }

  function button({ key, kind }) {
    const control = make("button");
    control.addEventListener("keydown", keepPressingKeys);
    control.onclick = ({ detail: clicks }) => {
      // The second click of a double click may land on a button that the first one brought up.
      if (clicks > 1 && (control.spec.once || wasOnce)) return;
      wasOnce = control.spec.once;
      expectsDownload = true;
      if (kind !== "upload") return model.send({ key });
      if (!control.spec.enabled) return;
      const chooser = make("input", { type: "file", multiple: control.spec.multiple });
      chooser.onchange = () => upload(control.spec, [...chooser.files]);
      chooser.click();
    };
    return control;
  }

  function prompt({ key }) {
    const control = make("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "go" });
    control.onkeydown = (event) => {
      keepKeys(event);
      // Enter also ends a word in an input method, which Safari shows only by this code.
      if (event.isComposing || event.keyCode === 229) return;
      if (event.key === "Enter" && control.value.trim()) model.send({ key, value: control.value });
    };
    return control;
  }

  function field({ key, kind, is_open, is_number, longest, waits }) {
    const control = make(kind === "menu" ? "select" : is_open ? "textarea" : "input", { onkeydown: keepKeys });
    if (kind === "tick" || is_number) control.type = is_number ? "number" : "checkbox";
    if (kind === "textbox") control.maxLength = longest;
    if (kind === "menu" && is_open) control.size = 2; // any more than one opens the list; the style sheet sets its height
    control[waits ? "onchange" : "oninput"] = () => {
      unheard = String(Math.random());
      model.send({ key, value: kind === "tick" ? control.checked : control.value, change: unheard });
    };
    const label = make("label", { className: `blooms-${kind}${is_open ? " blooms-open" : ""}` });
    label.append(make("span"), control);
    return label;
  }

  // The address is shown selected too, since browsers let only secure pages copy.
  function copier() {
    const control = make("button");
    const field = make("input", { readOnly: true, ariaLabel: "The link", onkeydown: keepKeys });
    const report = make("p", { role: "status" });
    control.addEventListener("keydown", keepPressingKeys);
    control.putAway = () => [field, report].forEach((part) => part.remove());
    control.onclick = async () => {
      field.value = new URL(control.spec.address, location.href).href;
      el.append(field, report);
      field.focus();
      field.select();
      const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
      report.textContent = copied ? "The link is copied." : "Copy the link from the box.";
    };
    return control;
  }

  const builders = { link: ({ is_copied }) => (is_copied ? copier() : make("a")), aside: () => make("p"), prompt, menu: field, textbox: field, tick: field };

  function fillField({ control, firstChild: caption }, { kind, label, options, value, placeholder, waits }) {
    caption.textContent = control.ariaLabel = label;
    if (placeholder) control.placeholder = placeholder;
    if (options && control.listed !== JSON.stringify(options)) {
      control.listed = JSON.stringify(options);
      control.replaceChildren(...options.map(([each, words]) => new Option(words, each)));
    }
    // What the kernel said before it heard the last keystroke must not undo the typing.
    const isTyping = unheard || (waits && control === document.activeElement && control.told === value);
    const state = kind === "tick" ? "checked" : "value";
    if (!isTyping && control[state] !== value) control[state] = value;
    control.told = value;
  }

  function fill(control, spec) {
    control.spec = spec;
    control.dataset.key = spec.key;
    if (control.control) return fillField(control, spec);
    if (spec.kind === "prompt") Object.assign(control, { ariaLabel: spec.label, placeholder: spec.placeholder || spec.label });
    else if (control.textContent !== spec.label) control.textContent = spec.label;
    if (spec.kind === "link") Object.assign(control, { href: addressOf(spec), target: spec.opens_tab ? "_blank" : "" });
    if (spec.detail) control.dataset.detail = spec.detail;
    else delete control.dataset.detail;
    control.classList.toggle("blooms-primary", !!spec.primary);
    control.classList.toggle("blooms-swatch", !!spec.swatch);
    control.style.setProperty("--swatch", spec.swatch ?? "");
    control.ariaDisabled = spec.enabled === false ? "true" : null; // not `disabled`, which would drop the keyboard's focus
    control.ariaPressed = spec.pressed ?? null;
  }

  function update() {
    if (unheard === model.get("heard")) unheard = null;
    const hadFocus = el.contains(document.activeElement);
    const before = shown;
    for (const control of before.values()) control.putAway?.();
    shown = new Map(model.get("described").map((spec) => {
      const kept = before.get(spec.key);
      const control = kept?.spec.kind === spec.kind ? kept : (builders[spec.kind] ?? button)(spec);
      fill(control, spec);
      return [spec.key, control];
    }));
    for (const [key, control] of before) if (shown.get(key) !== control) control.remove();
    [...shown.values()].forEach((control, place) => {
      if (el.children[place] !== control) el.insertBefore(control, el.children[place] ?? null);
    });
    if (hadFocus && !el.contains(document.activeElement)) {
      (el.querySelector(".blooms-primary") ?? el.firstElementChild)?.focus({ preventScroll: true });
    }
  }

  model.on("msg:custom", (message, buffers) => {
    if (message.accepted && shown.has(message.accepted)) shown.get(message.accepted).value = "";
    // Only the view that was clicked saves the file, however many views there are.
    if (message.download && expectsDownload) {
      const href = URL.createObjectURL(new Blob([buffers[0]], { type: "application/octet-stream" }));
      make("a", { href, download: message.download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }
  });
  model.on("change:described", update);
  model.on("change:heard", update);
  update();
}

export default { render };
