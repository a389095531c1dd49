// Draws each eye shape as a button, and reports which one is picked.
const cellAt = ([q, r]) => [2 * q + r, -Math.sqrt(3) * r];

function shapeDrawing({ spaces, wall, vital }) {
  const [xs, ys] = [0, 1].map((axis) => wall.map((cell) => cellAt(cell)[axis]));
  const side = 2.4 + Math.max(10, ...[xs, ys].map((all) => Math.max(...all) - Math.min(...all)));
  const [left, top] = [xs, ys].map((all) => (Math.min(...all) + Math.max(...all) - side) / 2);
  const circles = (cells, kind, radius) =>
    cells.map(cellAt).map(([x, y]) => `<circle class="${kind}" cx="${x}" cy="${y}" r="${radius}"/>`).join("");
  return `<svg viewBox="${left} ${top} ${side} ${side}" aria-hidden="true">
    ${circles(spaces, "eye", 1.3)}${circles(wall, "wall", 0.94)}${circles(spaces, "space", 0.2)}${circles(vital, "vital", 0.6)}
  </svg>`;
}

PARTS.gallery = function ({ model, el }) {
  el.classList.add("blooms-gallery");
  el.role = "group";
  el.ariaLabel = tr("Eye shapes");

  function button(picture) {
    const control = document.createElement("button");
    Object.assign(control.dataset, { name: picture.name, status: picture.status });
    control.ariaLabel = `${picture.name} ${picture.caption}, ${picture.description}`;
    control.innerHTML = `${shapeDrawing(picture)}<b>${picture.name}</b> <span>${picture.caption}</span>`;
    control.onkeydown = (event) => [" ", "Enter"].includes(event.key) && event.stopPropagation();
    control.onclick = (event) => {
      model.send({ name: picture.name });
      // A keyboard's click has no detail, and its user must not lose sight of the focus.
      if (event.detail) el.closest(".blooms-atlas")?.querySelector(".blooms-atlas-shape")?.scrollIntoView({ block: "nearest" });
    };
    return control;
  }

  function markChosen() {
    for (const control of el.children) control.ariaPressed = control.dataset.name === model.get("chosen");
  }

  function update() {
    el.replaceChildren(...model.get("pictures").map(button));
    markChosen();
  }
  model.on("change:pictures", update);
  model.on("change:chosen", markChosen);
};
