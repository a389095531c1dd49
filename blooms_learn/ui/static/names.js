// A board shows a space's name when the words beside it use that name, and lights it up when they are pointed at.
const NAME = /\b[YRTK]?([a-s]\d\d?)\b/g;
const namesIn = (element) => [...element.textContent.matchAll(NAME)].map((found) => found[1]);

function markNames(words) {
  const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [found] = walker.currentNode.parentElement.closest(".blooms-name") ? [] : walker.currentNode.data.matchAll(NAME);
    if (!found) continue;
    const name = walker.currentNode.splitText(found.index);
    name.splitText(found[0].length);
    const mark = make("span", { className: "blooms-name" });
    name.replaceWith(mark);
    mark.append(name);
    walker.currentNode = name;
  }
}

// `scope` holds the board and its words. A lesson's own text counts too, and what follows a step once it is done.
function followNames(layer, scope, signal) {
  const output = scope.closest(".site-output");
  const prose = [output?.previousElementSibling, output?.nextElementSibling].filter((it) => it?.matches(".site-prose"));
  const flag = (kind, names) => layer.querySelectorAll("button").forEach((it) => it.classList.toggle(kind, names.includes(it.dataset.space)));

  function update() {
    scope.querySelectorAll(".blooms-text").forEach(markNames);
    flag("blooms-named", [...scope.querySelectorAll(':not([data-tone="quiet"]) > * > .blooms-text, .blooms-choices > button')].flatMap(namesIn));
    flag("blooms-discussed", prose.filter((it) => it === output.nextElementSibling).flatMap(namesIn));
  }

  function point({ target }) {
    const words = target.closest?.(".blooms-name, .blooms-form > button");
    flag("blooms-lit", words && (scope.contains(words) || words.closest(".site-prose")) ? namesIn(words) : []);
  }

  const watcher = new MutationObserver(update);
  watcher.observe(scope, { childList: true, subtree: true });
  signal.addEventListener("abort", () => watcher.disconnect());
  document.addEventListener("pointerover", point, { signal });
  document.querySelectorAll(".site-prose").forEach(markNames);
  update();
}
