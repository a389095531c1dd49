// Builds labelled lists and text boxes from their descriptions, and reports each change at once.
function render({ model, el }) {
  el.classList.add("blooms-form");
  let shown = new Map();

  function build({ label, options, open, longest }) {
    const control = document.createElement(options ? "select" : open ? "textarea" : "input");
    control.ariaLabel = label;
    if (!options) control.maxLength = longest;
    else if (open) control.size = 2; // any more than one opens the list; the style sheet sets its height
    const field = Object.assign(document.createElement("label"), { unanswered: [] });
    field.className = `blooms-${options ? "choice" : "writing"}${open ? " blooms-open" : ""}`;
    field.append(Object.assign(document.createElement("span"), { textContent: label }), control);
    control.oninput = () => {
      field.unanswered.push(control.value);
      model.send({ label, value: control.value });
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
    // The echo of an earlier keystroke must not undo the later ones.
    const echo = field.unanswered.indexOf(value);
    field.unanswered.splice(0, echo < 0 ? Infinity : echo + 1);
    if (!field.unanswered.length && control.value !== value) control.value = value;
  }

  function update() {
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
  update();
}

export default { render };
