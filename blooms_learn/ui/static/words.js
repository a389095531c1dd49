// What is done with the words beside a board, whichever part shows them: they are marked up, read aloud and sounded.
const SCREEN = ".blooms-stage, .blooms-demonstration, .blooms-lesson-end";
const WORDS = ".blooms-text, .blooms-why, .blooms-teaching, .blooms-lesson-end .blooms-prose:not(.blooms-hidden)";
const isShown = (element) => element.getClientRects().length > 0;

// Before the browser next draws or announces anything, so that a screen reader meets new words only once.
function watch(element, onChange, signal) {
  const watcher = new MutationObserver(() => (onChange(), watcher.takeRecords()));
  watcher.observe(element, { childList: true, subtree: true, attributeFilter: ["hidden", "data-tone"] });
  signal.addEventListener("abort", () => watcher.disconnect());
}

// Puts each match of `pattern` into the element that `markFor` gives it, if any. The text stays as it is.
function markWords(words, pattern, markFor) {
  const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (let rest of texts.filter((text) => !text.parentElement.closest(".blooms-name, .blooms-term, a, button, code, svg"))) {
    let passed = 0;
    for (const { 0: found, index } of [...rest.data.matchAll(pattern)]) {
      const mark = markFor(found);
      if (!mark) continue;
      const text = rest.splitText(index - passed);
      [rest, passed] = [text.splitText(found.length), index + found.length];
      text.replaceWith(mark);
      mark.append(text);
    }
  }
}

// A style sheet has no words of its own.
function lendWords(page) {
  const words = { done: tr_in("step", "done"), mistake: tr("a mistake"), end: tr_in("last step", "End") };
  for (const [name, text] of Object.entries(words)) page.style.setProperty(`--blooms-says-${name}`, JSON.stringify(text));
}

// `page` is the top of a tree of parts.
function followWords(page, signal) {
  page.lang = bloomsLanguage.words.tag; // a notebook round it may be in another
  lendWords(page);
  watch(page, () => {
    for (const words of page.querySelectorAll(`:is(${SCREEN}) :is(${WORDS})`)) {
      markNames(words);
      if (!words.closest('[data-tone="quiet"], .blooms-title')) markTerms(words);
    }
    hideStaleMeaning();
    followReading(page);
    soundSuccess();
  }, signal);
  offerMeanings(page, signal);
  offerReading(page, signal);
  offerSounds(page, signal);
}
