// Builds a row of controls from their descriptions, and reports their use. Files go up and down through here.
function render({ model, el }) {
  el.classList.add("blooms-toolbar");
  let shown = new Map();
  let expectsDownload = false;

  async function upload({ label, limit }, files) {
    const unread = [];
    for (const file of files) {
      const content = file.size <= limit && (await file.arrayBuffer().catch(() => null));
      if (content) model.send({ file: file.name }, undefined, [content]);
      else unread.push(file.name);
    }
    model.send({ uploaded: label, unread });
  }

  function build({ kind, label }) {
    const control = document.createElement({ link: "a", prompt: "input" }[kind] ?? "button");
    if (kind === "prompt") {
      Object.assign(control, { ariaLabel: label, autocomplete: "off", autocapitalize: "off", spellcheck: false });
      control.enterKeyHint = "go";
      control.onkeydown = (event) => {
        event.stopPropagation();
        if (event.key === "Enter" && control.value.trim()) model.send({ label, text: control.value });
      };
      return control;
    }
    control.textContent = label;
    if (kind === "link") return control;
    control.onkeydown = (event) => {
      if ([" ", "Enter"].includes(event.key)) event.stopPropagation(); // or JupyterLab takes the key as a command
    };
    control.onclick = () => {
      expectsDownload = true;
      if (kind !== "upload") return model.send({ label });
      if (!control.spec.enabled) return;
      const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: control.spec.multiple });
      chooser.onchange = () => upload(control.spec, [...chooser.files]);
      chooser.click();
    };
    return control;
  }

  function update() {
    const hadFocus = el.contains(document.activeElement);
    const before = shown;
    shown = new Map(model.get("described").map((spec) => {
      const kept = before.get(spec.label);
      const control = kept?.spec.kind === spec.kind ? kept : build(spec);
      control.spec = spec;
      control.classList.toggle("blooms-primary", !!spec.primary);
      control.classList.toggle("blooms-swatch", !!spec.swatch);
      control.style.setProperty("--swatch", spec.swatch ?? "");
      // Not `disabled`, which would drop the keyboard's focus.
      control.ariaDisabled = spec.enabled === false ? "true" : null;
      control.ariaPressed = spec.pressed ?? null;
      if (spec.kind === "link") control.href = spec.address;
      if (spec.kind === "prompt") control.placeholder = spec.placeholder || spec.label;
      return [spec.label, control];
    }));
    for (const [label, control] of before) if (shown.get(label) !== control) control.remove();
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
      Object.assign(document.createElement("a"), { href, download: message.download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }
  });
  model.on("change:described", update);
  update();
}

export default { render };
