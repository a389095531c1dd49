// A word of the glossary shows its meaning when it is touched or tabbed to. GLOSSARY comes from glossary.py.
let vocabulary = null;

function termsInUse() {
  const { words } = bloomsLanguage;
  if (vocabulary?.words === words) return vocabulary;
  const formsOf = ({ forms }) => tr_in("forms", forms).toLowerCase().split(/\s*,\s*/);
  const terms = new Map(GLOSSARY.terms.flatMap((term) => formsOf(term).map((form) => [form, term])));
  const longestFirst = [...terms.keys()].sort((a, b) => b.length - a.length);
  const anyForm = longestFirst.map((form) => form.replace(/[$(-+.?[-^{-}]/g, "\\$&").replaceAll(" ", "\\s+")).join("|");
  return (vocabulary = { words, terms, pattern: new RegExp(`(?<![\\p{L}\\d])(${anyForm})(?![\\p{L}\\d-])`, "giu") });
}

const termOf = (text) => (GLOSSARY.others.includes(text) ? null : termsInUse().terms.get(text.toLowerCase().replace(/\s+/g, " ")));

// It is outside the notes, and hidden from screen readers, since each word carries its meaning for them.
const meaning = make("div", { className: "blooms-meaning", popover: "manual", ariaHidden: "true" });
let explained = null;

function markTerms(words) {
  const marked = new Set([...words.querySelectorAll(".blooms-term")].map((mark) => termOf(mark.textContent)));
  markWords(words, termsInUse().pattern, (found) => {
    const term = termOf(found);
    if (!term || marked.has(term)) return null;
    marked.add(term);
    const mark = make("span", { className: "blooms-term", tabIndex: 0, role: "term" });
    mark.setAttribute("aria-description", tr(term.meaning));
    return mark;
  });
}

function placeMeaning() {
  const GAP = 6;
  const [word, { width, height }] = [explained.getBoundingClientRect(), meaning.getBoundingClientRect()];
  const left = Math.min((word.left + word.right - width) / 2, document.documentElement.clientWidth - width - GAP);
  const top = word.bottom + height + 2 * GAP > innerHeight ? word.top - height - GAP : word.bottom + GAP;
  Object.assign(meaning.style, { left: `${Math.max(GAP, left)}px`, top: `${Math.max(GAP, top)}px` });
}

function showMeaning(word) {
  if (word === explained) return;
  const term = termOf((explained = word).textContent);
  meaning.lang = bloomsLanguage.words.tag;
  meaning.innerHTML = term.picture ?? "";
  meaning.append(make("p", { textContent: tr(term.meaning) }));
  meaning.style.setProperty("--size", getComputedStyle(word).fontSize);
  if (!meaning.isConnected) document.body.append(meaning), meaning.showPopover();
  placeMeaning();
  readAside(tr(term.meaning));
}

function hideMeaning() {
  explained = null;
  meaning.remove();
}

const hideStaleMeaning = () => explained && (isShown(explained) ? placeMeaning() : hideMeaning());

function offerMeanings(page, signal) {
  const options = { signal, capture: true };
  const isTerm = (element) => element.matches?.(".blooms-term") && page.contains(element);
  const isOurs = () => page.contains(explained);
  page.addEventListener("focusin", ({ target }) => isTerm(target) && target.matches(":focus-visible") && showMeaning(target), options);
  page.addEventListener("focusout", ({ target }) => target === explained && hideMeaning(), options);
  // A touch on the meaning only puts it away, and places no stone on the board beneath.
  meaning.onmousedown = (event) => event.preventDefault();
  addEventListener("click", ({ target }) => {
    if (isTerm(target) && target !== explained) showMeaning(target);
    else if (isOurs()) hideMeaning();
  }, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && isOurs() && hideMeaning(), options);
  for (const event of ["scroll", "resize"]) addEventListener(event, hideStaleMeaning, options);
  signal.addEventListener("abort", () => isOurs() && hideMeaning());
}
