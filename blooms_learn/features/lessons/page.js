// A lesson's cells are on the page, out of sight. This brings the words of one step to its board.
const cellsShown = new Set();
const lessonTitle = () => document.querySelector("main > .site-prose h1") ?? undefined;

// The cells after the last step's landmark are the end's.
function cellsOfStep(place) {
  let [found, reached] = [[], -1];
  for (const cell of document.querySelectorAll("main > :is(.site-prose, .site-output)")) {
    const places = [...cell.querySelectorAll(".blooms-landmark")].map((it) => Number(it.dataset.place));
    if (places[0] === place) return found;
    if (places.length) [found, reached] = [[], places.at(-1)];
    else found.push(cell);
  }
  return reached === place - 1 ? found : [];
}

function copyOf(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll(".anchor-link").forEach((it) => it.remove());
  copy.removeAttribute("id");
  return copy;
}

// A clicker goes through the turns of a step that has them, and then through the steps.
function followClicker(event) {
  const [key, neighbour] = { PageDown: ["next", "nextElementSibling"], PageUp: ["back", "previousElementSibling"] }[event.key] ?? [];
  if (!key) return;
  event.preventDefault();
  const turn = document.querySelector(`.blooms-lesson .blooms-bar > [data-key="${key}"]:not(.blooms-idle)`);
  (turn ?? document.querySelector('.blooms-strip > [aria-pressed="true"]')[neighbour])?.click();
}

const CELLS = {
  landmark(el, place) {
    el.dataset.place = place;
    cellsShown.forEach((show) => show());
  },
  title(el, _place, signal) {
    el.append(lessonTitle() ? copyOf(lessonTitle()) : "");
    addEventListener("keydown", followClicker, { signal });
  },
  teaching(el, place, signal) {
    let shown = [];
    const light = (isOn) => shown.forEach((cell) => cell.classList.toggle("blooms-on-screen", isOn && cell.matches(".site-output")));
    function show() {
      const cells = cellsOfStep(place);
      if (cells.length === shown.length && cells.every((cell, at) => cell === shown[at])) return;
      light(false), (shown = cells), light(true);
      const words = cells.filter((cell) => cell.matches(".site-prose")).flatMap((cell) => [...cell.children]);
      const isTitle = (it) => it === lessonTitle() || (it.previousElementSibling === lessonTitle() && it.textContent === it.querySelector("strong")?.textContent);
      el.replaceChildren(...words.filter((it) => !isTitle(it)).map(copyOf));
    }
    el.classList.add("blooms-prose");
    el.tabIndex = -1;
    cellsShown.add(show);
    signal.addEventListener("abort", () => (cellsShown.delete(show), light(false)));
    show();
    // Any button that led here has gone. Tab and a screen reader should start from the new words.
    if (document.activeElement === document.body) el.focus({ preventScroll: true });
  },
};

// Once the whole of the news is in, since a part is not on the page until its parent has it.
PARTS.cells = ({ model, el, signal }) => queueMicrotask(() => signal.aborted || CELLS[model.get("role")](el, model.get("place"), signal));
