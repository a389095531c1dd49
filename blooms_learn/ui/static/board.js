// A button over each space of the picture. It reports touches and drags, and moves the keyboard's focus. It knows no rules.
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LEAST_DRAG = 8; // pixels
const PASSING_MS = 900; // as long as the longest animation
const PAINTING_MS = 120; // from Python's answer until a canvas surely shows it

PARTS.board = function ({ model, el: board, signal }) {
  const el = board.appendChild(make("div", { className: "blooms-spaces", role: "group" }));
  let buttons = [];
  let column = 0.5; // where the focus last was across the board, so that going up or down does not drift
  let wasDragged = false;
  const unanswered = []; // for each message on its way, the stone that stands in for the picture's meanwhile

  function makeTabStop(chosen) {
    for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
  }

  function stoneOn(button, colour, className) {
    const stone = make("span", { className });
    stone.style.cssText = button.style.cssText;
    stone.dataset.stone = colour;
    el.append(stone);
    return stone;
  }

  function tell(message, button, colour) {
    const isPlaced = colour && button?.dataset.holds === "";
    unanswered.push(isPlaced ? stoneOn(button, colour, "blooms-placed") : null);
    if (isPlaced) sound("stone", el);
    model.send(message);
  }

  function update() {
    el.ariaLabel = [model.get("summary"), tr("Arrow keys move between spaces.")].join(" ");
    el.dataset.stone = model.get("hand");
    const [labels, stones, pending, taken] = ["labels", "stones", "pending", "taken"].map((name) => model.get(name));
    buttons.forEach((button, place) => {
      const { space } = button.dataset;
      button.ariaLabel = labels[place];
      button.dataset.holds = space in pending ? "pending" : space in stones ? "stone" : "";
      button.classList.toggle("blooms-bare", !(space in stones || taken.includes(space)));
    });
  }

  function drag(start) {
    const from = start.currentTarget;
    const colour = model.get("pending")[from.dataset.space];
    wasDragged = false;
    if (!colour || start.button) return;
    let carried;
    from.setPointerCapture(start.pointerId);
    from.onpointermove = ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - start.clientX, clientY - start.clientY];
      if (Math.hypot(dx, dy) >= LEAST_DRAG) carried ??= stoneOn(from, colour, "blooms-carried");
      if (carried) carried.style.transform = `translate(${dx}px, ${dy}px)`;
    };
    from.onpointerup = from.onpointercancel = ({ type, clientX, clientY }) => {
      from.onpointermove = from.onpointerup = from.onpointercancel = null;
      carried?.remove();
      const to = buttons.find((button) => button === document.elementFromPoint(clientX, clientY));
      wasDragged = !!carried && type === "pointerup" && to !== from;
      if (wasDragged) tell({ space: from.dataset.space, to: to?.dataset.space ?? null }, to, colour);
    };
  }

  function build() {
    const { spaces, step } = model.get("geometry");
    const focused = el.contains(document.activeElement) && document.activeElement.dataset.space;
    el.style.setProperty("--step", step);
    buttons = spaces.map(([space, x, y]) => {
      const button = make("button", { across: x, down: y, onpointerdown: drag });
      button.dataset.space = space;
      button.style.cssText = `left: ${100 * x}%; top: ${100 * y}%`;
      button.onfocus = () => makeTabStop(button);
      button.onclick = ({ detail: clicks }) => {
        column = x;
        if (!(wasDragged && clicks)) tell({ space }, button, model.get("hand"));
      };
      return button;
    });
    el.replaceChildren(...buttons);
    makeTabStop(buttons[buttons.length >> 1]);
    buttons.find((button) => button.dataset.space === focused)?.focus({ preventScroll: true });
    update();
  }

  el.onkeydown = (event) => {
    const from = event.target;
    if ([" ", "Enter", "Delete", "Backspace"].includes(event.key)) event.stopPropagation();
    if (["Delete", "Backspace"].includes(event.key)) tell({ space: from.dataset.space, to: null });
    if (!(event.key in DIRECTIONS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const [dx, dy] = DIRECTIONS[event.key];
    const ahead = (to) => (dx ? to.down === from.down && (to.across - from.across) * dx > 0 : (to.down - from.down) * dy > 0);
    const distance = (to) => 100 * Math.abs(to.down - from.down) + Math.abs(to.across - (dx ? from.across : column));
    const [next] = buttons.filter(ahead).sort((a, b) => distance(a) - distance(b));
    if (next && dx) column = next.across;
    next?.focus();
  };

  model.on("message", ({ heard, captured = {}, arrived = [] }) => {
    const removeAfter = (ms, stone) => setTimeout(() => stone?.remove(), ms);
    if (heard) removeAfter(model.get("canvas") ? PAINTING_MS : 0, unanswered.shift());
    if (arrived.length) sound("stone", el);
    if (Object.keys(captured).length) sound("capture", el);
    for (const button of buttons) {
      const { space } = button.dataset;
      if (space in captured) removeAfter(PASSING_MS, stoneOn(button, captured[space], "blooms-leaving"));
      if (arrived.includes(space)) removeAfter(PASSING_MS, stoneOn(button, "", "blooms-arriving"));
    }
  });

  // Jupyter paints on a canvas, whose own events would trap Tab and turn a swipe into a stone. Elsewhere it is SVG.
  model.on("change:canvas", async () => board.prepend(Object.assign(await model.canvasOf(model.get("canvas")), { inert: true })));
  const layers = make("div", { className: "blooms-canvas", innerHTML: "<div></div><div></div>" });
  ["ground", "content"].forEach((name, place) => model.on(`change:${name}`, () => {
    layers.children[place].innerHTML = model.get(name);
    if (!layers.parentNode) board.prepend(layers);
  }));

  // This layer has a size only once it is in view.
  const arrival = new ResizeObserver(() => {
    if (!el.offsetWidth) return;
    arrival.disconnect();
    followNames(el, el.closest(".blooms-stage, .blooms-demonstration") ?? board, signal);
  });
  arrival.observe(el);
  model.on("change:geometry", build);
  const follow = () => buttons.length === model.get("labels")?.length && update();
  for (const name of ["labels", "summary", "hand", "pending"]) model.on(`change:${name}`, follow);
};
