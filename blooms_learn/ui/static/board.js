// A button over each space of the canvas. It reports touches and moves the keyboard's focus; it knows no rules.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function render({ model, el }) {
  el.classList.add("blooms-spaces");
  el.role = "group";
  let buttons = [];
  let column = 50; // where the focus last was across the board, so that going up or down does not drift

  function makeTabStop(chosen) {
    for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
  }

  function label() {
    el.ariaLabel = `${model.get("summary")} Arrow keys move between spaces.`;
    model.get("labels").forEach((text, place) => buttons[place] && (buttons[place].ariaLabel = text));
  }

  function build() {
    const { spaces = [], width } = model.get("geometry");
    buttons = spaces.map(([space, x, y]) => {
      const button = Object.assign(document.createElement("button"), { across: x, down: y });
      button.dataset.space = space;
      button.style.cssText = `left: ${x}%; top: ${y}%; width: ${width}%`;
      button.onfocus = () => makeTabStop(button);
      button.onclick = () => {
        column = x;
        model.send({ space });
      };
      return button;
    });
    el.replaceChildren(...buttons);
    makeTabStop(buttons[buttons.length >> 1]);
    label();
  }

  el.onkeydown = (event) => {
    if ([" ", "Enter"].includes(event.key)) event.stopPropagation();
    if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const [dx, dy] = ARROWS[event.key];
    const from = event.target;
    const ahead = (to) => (dx ? to.down === from.down && (to.across - from.across) * dx > 0 : (to.down - from.down) * dy > 0);
    const distance = (to) => 100 * Math.abs(to.down - from.down) + Math.abs(to.across - (dx ? from.across : column));
    const [next] = buttons.filter(ahead).sort((a, b) => distance(a) - distance(b));
    if (next && dx) column = next.across;
    next?.focus();
  };

  model.on("msg:custom", ({ captured }) => {
    for (const button of buttons.filter((each) => each.dataset.space in captured)) {
      const stone = Object.assign(document.createElement("span"), { className: "blooms-leaving" });
      stone.style.cssText = `${button.style.cssText}; background: ${captured[button.dataset.space]}`;
      el.append(stone);
      setTimeout(() => stone.remove(), 900);
    }
  });

  // The canvas may reach the page after this layer does; when it does, the layer takes its size.
  const sizeWatcher = new ResizeObserver(() => el.closest(".blooms-board")?.querySelector("canvas")?.setAttribute("inert", ""));
  sizeWatcher.observe(el);
  model.on("change:geometry", build);
  model.on("change:labels", label);
  model.on("change:summary", label);
  build();
  return () => sizeWatcher.disconnect();
}

export default { render };
