// Builds a row of controls from their descriptions, and reports their use. Files go up and down through here.
const LONGEST_POSTED_LINK = 2024;
const STEPS = { ArrowLeft: "back", ArrowRight: "next" };

// JupyterLab opens a notebook without its parameters, so from there a link that has some goes to Voilà's page.
function addressOf({ address }) {
  const [, base, folder] = location.pathname.match(/^(.*?)\/(?:lab|doc)\/(?:workspaces\/[^/]+\/)?tree\/(.*\/)?/) ?? [];
  const isLost = base !== undefined && !isWholePage() && address.includes("?");
  return isLost ? `${base}/voila/render/${folder ?? ""}${address}` : address;
}

PARTS.form = function ({ model, el, signal }) {
  el.classList.add("blooms-form");
  let shown = new Map();
  let expectsDownload = false;
  let expectsPrint = false;
  let unheard = null; // names the last change made to a field, until Python has dealt with it
  const more = moreMenu();

  async function upload({ key, limit }, files) {
    const unread = [];
    for (const file of files) {
      const content = file.size <= limit && (await file.arrayBuffer().catch(() => null));
      if (content) model.send({ file: file.name }, [content]);
      else unread.push(file.name);
    }
    model.send({ key, unread });
  }

  function button({ key, kind }) {
    const control = make("button");
    control.addEventListener("keydown", keepPressingKeys);
    control.onclick = ({ detail: clicks }) => {
      // The second click of a double click may land on a button that the first one brought up.
      if (clicks > 1 && (control.spec.once || window.bloomsClickedOnce)) return;
      window.bloomsClickedOnce = control.spec.once;
      expectsDownload = true;
      expectsPrint ||= kind === "print";
      more.close();
      if (kind !== "upload") return model.send({ key });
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
      if (event.key !== "Enter" || !control.value.trim()) return;
      event.preventDefault(); // or the key would go on to press whatever has the focus next
      model.send({ key, value: control.value });
      more.close();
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
      more.close();
    };
    const label = make("label", { className: `blooms-${kind}${is_open ? " blooms-open" : ""}` });
    label.append(make("span"), control);
    return label;
  }

  // The address is shown selected too, since browsers let only secure pages copy.
  function share({ key }) {
    const control = make("button");
    const field = make("input", { readOnly: true, ariaLabel: tr("The link"), onkeydown: keepKeys });
    const report = make("p", { role: "status" });
    control.addEventListener("keydown", keepPressingKeys);
    control.putAway = () => [field, report].forEach((part) => part.remove());
    control.onclick = () => model.send({ key });
    control.copy = async (address) => {
      for (const other of shown.values()) other.putAway?.();
      field.value = new URL(address, location.href).href;
      control.after(field, report);
      field.focus();
      field.select();
      const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
      const { hostname, href: { length } } = new URL(field.value);
      const [size, limit] = [length, LONGEST_POSTED_LINK].map((it) => it.toLocaleString(bloomsLanguage.words.tag));
      report.textContent = [
        copied ? tr("The link is copied.") : tr("Copy the link from the box."),
        ["127.0.0.1", "localhost", "[::1]"].includes(hostname) ? tr("It opens only on this computer.") : "",
        length > LONGEST_POSTED_LINK ? tr("It has {size} characters, and Google Classroom takes only {limit}: there, send the file.", { size, limit }) : "",
      ].filter(Boolean).join(" ");
    };
    return control;
  }

  const builders = { link: () => make("a"), aside: () => make("p"), share, prompt, preference, onward, menu: field, textbox: field, tick: field };

  function fillField({ control, firstChild: caption }, { kind, label, options, value, placeholder, waits }) {
    caption.textContent = control.ariaLabel = label;
    if (placeholder) control.placeholder = placeholder;
    if (options && control.listed !== JSON.stringify(options)) {
      control.listed = JSON.stringify(options);
      control.replaceChildren(...options.map(([each, words]) => new Option(words, each)));
    }
    // What Python said before it heard the last keystroke must not undo the typing.
    const isTyping = unheard || (waits && control === document.activeElement && control.told === value);
    const state = kind === "tick" ? "checked" : "value";
    if (!isTyping && control[state] !== value) control[state] = value;
    control.told = value;
  }

  function drawTurn(control, { drawn, label }) {
    if (drawn && control.drawn === label) return;
    control.drawn = control.ariaLabel = drawn ? label : null;
    const [before, stones, after] = drawn ?? [label, [], ""];
    const small = stones.flatMap(([colour, space]) => {
      const stone = make("span", { className: "blooms-small-stone", textContent: space });
      stone.dataset.stone = colour;
      return [" ", stone];
    });
    control.replaceChildren(make("span"));
    control.firstChild.append(before, ...small, after);
  }

  function fill(control, spec) {
    control.spec = spec;
    control.dataset.key = spec.key;
    if (spec.kind === "preference") return;
    if (control.control) return fillField(control, spec);
    if (spec.kind === "prompt") Object.assign(control, { ariaLabel: spec.label, placeholder: spec.placeholder || spec.label });
    else if (spec.drawn || control.drawn) drawTurn(control, spec);
    else if (control.textContent !== spec.label) control.textContent = spec.label;
    if (spec.kind === "link") Object.assign(control, { href: addressOf(spec), target: spec.opens_tab ? "_blank" : "" });
    for (const name of ["detail", "stone", "icon", "tone"]) {
      if (spec[name]) control.dataset[name] = spec[name];
      else delete control.dataset[name];
    }
    if (spec.stone || spec.icon) control.title = spec.label;
    control.classList.toggle("blooms-primary", !!spec.primary);
    control.classList.toggle("blooms-idle", spec.enabled === false);
    control.ariaPressed = spec.pressed ?? null;
  }

  // When its control goes, the focus waits on the form for a main action. Any other might be pressed by mistake.
  function keepFocus() {
    const focused = document.activeElement;
    if (focused !== el && el.contains(focused) && !focused.matches(".blooms-idle")) return;
    (el.querySelector(":scope > .blooms-primary") ?? el).focus({ preventScroll: true });
  }

  function showPressed() {
    const pressed = el.querySelector(':scope > [aria-pressed="true"]');
    if (!pressed || pressed === el.centred || !el.offsetWidth) return;
    el.centred = pressed;
    const [its, ours] = [pressed, el].map((each) => each.getBoundingClientRect());
    el.scrollBy((its.left + its.right - ours.left - ours.right) / 2, (its.top + its.bottom - ours.top - ours.bottom) / 2);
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
    const [usual, rare] = [false, true].map((is) => [...shown.values()].filter(({ spec }) => spec.is_rare === is));
    if (!rare.length) more.parts.forEach((part) => part.remove());
    arrange(el, [...usual, ...(rare.length ? more.parts : [])]);
    arrange(more.list, rare);
    if (hadFocus) keepFocus();
    showPressed();
  }

  // On a page that is one board, the arrow keys step through its turns.
  function step({ key, target, altKey, ctrlKey, metaKey }) {
    const isOurs = el.offsetWidth && el.closest("[data-voila] .blooms-whole") && !target.matches("input, select, textarea");
    if (isOurs && !(altKey || ctrlKey || metaKey)) el.querySelector(`[data-icon="${STEPS[key]}"]`)?.click();
  }

  // What is chosen further down a page opens on the board, which must then be seen.
  const showBoard = () => el.closest(".blooms-page").scrollIntoView();
  el.addEventListener("click", ({ target }) => target.matches(".blooms-leads-up > button") && showBoard());
  el.addEventListener("input", ({ target }) => target.matches(".blooms-leads-up select") && showBoard());
  el.tabIndex = -1;
  new ResizeObserver(() => ((el.centred = null), showPressed())).observe(el);
  model.on("message", (message, buffers) => {
    if (message.link) shown.get(message.key)?.copy(message.link);
    if (message.accepted && shown.has(message.accepted)) shown.get(message.accepted).value = "";
    // Only the view that was clicked saves the file, however many views there are.
    if (message.download && expectsDownload) saveFile(message.download, buffers[0]);
    if (message.print && expectsPrint) {
      expectsPrint = false;
      printSheets(message, buffers);
    }
  });
  model.on("change:described", update);
  model.on("change:heard", update);
  addEventListener("keydown", step, { signal });
};
