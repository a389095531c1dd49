// Builds labelled lists and text boxes from their descriptions, and reports each change at once.
function render({ model, el }) {
  el.classList.add("blooms-form");
  let shown = new Map();
  let unheard = null; // names the last change made here, until the kernel has dealt with it

  function build({ label, options, open, longest }) {
    const control = document.createElement(options ? "select" : open ? "textarea" : "input");
    control.ariaLabel = label;
    if (!options) control.maxLength = longest;
    else if (open) control.size = 2; // any more than one opens the list; the style sheet sets its height
    const field = document.createElement("label");
    field.className = `blooms-${options ? "choice" : "writing"}${open ? " blooms-open" : ""}`;
    field.append(Object.assign(document.createElement("span"), { textContent: label }), control);
    control.oninput = () => {
      unheard = String(Math.random());
      model.send({ label, value: control.value, change: unheard });
    };
    control.onkeydown = (event) => event.stopPropagation();
    return field;
  }

  function fill(field, { options, value }) {
    const control = field.control;
    if (options && field.listed !== JSON.stringify(options)) {
      field.listed = JSON.stringify(options);
      control.replaceChildren(...options.map(([key, words]) => new Option(words, key)));
    }
    // What the kernel said before it heard the last keystroke must not undo the typing.
    if (!unheard && control.value !== value) control.value = value;
  }

  function update() {
    if (unheard === model.get("heard")) unheard = null;
    const before = shown;
    shown = new Map(model.get("described").map((spec) => {
      const field = before.get(spec.label) ?? build(spec);
      fill(field, spec);
      return [spec.label, field];
    }));
    for (const [label, field] of before) if (!shown.has(label)) field.remove();
    [...shown.values()].forEach((field, place) => {
      if (el.children[place] !== field) el.insertBefore(field, el.children[place] ?? null);
    });
  }

  model.on("change:described", update);
  model.on("change:heard", update);
  update();
}

export default { render };
