// A board shows a space's name when the words beside it use that name, and lights it up when they are pointed at.
const NAME = /\b([YRTK]?)([a-s]\d\d?)\b/g;
const namesIn = (element) => [...element.textContent.matchAll(NAME)].map((found) => found[2]);
const markNames = (words) => markWords(words, NAME, () => make("span", { className: "blooms-name" }));

// `scope` holds the board and its words.
function followNames(layer, scope, signal) {
  const flag = (kind, names) => layer.querySelectorAll("button").forEach((it) => it.classList.toggle(kind, names.includes(it.dataset.space)));

  function update() {
    const words = scope.querySelectorAll(`:is(${WORDS}, .blooms-choices > button):not([data-tone="quiet"] *, [hidden], .blooms-hidden *)`);
    flag("blooms-named", [...words].flatMap(namesIn));
  }

  function point({ target }) {
    const words = target.closest?.(".blooms-name, .blooms-form > button");
    flag("blooms-lit", words && scope.contains(words) ? namesIn(words) : []);
  }

  watch(scope, update, signal);
  document.addEventListener("pointerover", point, { signal });
  update();
}
