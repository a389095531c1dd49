// Reads the screen aloud while its speaker is switched on: all of it at first, and then whatever is new.
const TASK = '.blooms-teaching, .blooms-head > [data-tone="question"] .blooms-text';
const CHOICES = '.blooms-said:not(:has(> [data-tone="right"], > [data-tone="wrong"])) .blooms-choices > button:not([data-icon])';
const SAID = `.blooms-said > .blooms-note:not([data-tone="quiet"]) :is(.blooms-text, .blooms-why, .blooms-problem),
  .blooms-lesson-end :is(.blooms-text, .blooms-prose)`;
const READ_SCREEN = ".blooms-stage, .blooms-lesson-end";
const reader = { screen: null, head: "", passages: [], waiting: [], isRefused: false };

// Any other voice sends the words to a server, and so may the browser's default.
function localVoice() {
  const tagOf = (voice) => voice.lang.replace("_", "-").toLowerCase();
  const ours = bloomsLanguage.words.tag.toLowerCase();
  const voices = window.speechSynthesis?.getVoices().filter((it) => it.localService && tagOf(it).split("-")[0] === ours.split("-")[0]) ?? [];
  const accents = [ours, ...navigator.languages].flatMap((tag) => voices.filter((it) => tagOf(it) === tag.toLowerCase()));
  return voices.find((it) => it.default) ?? accents[0] ?? voices[0];
}

const isReading = () => prefers("reading") && !reader.isRefused && !!localVoice();

// A small "a1" would be read as the word "a".
const spoken = (text) => text.replace(NAME, (_, colour, space) => `${colour && `${tr(COLOUR_NAMES[colour])} `}${space.toUpperCase()}`);

function stopReading() {
  if (reader.waiting.length) speechSynthesis.cancel();
  reader.waiting = [];
}

function read({ text, isTask }) {
  const voice = localVoice();
  for (const line of text.split("\n").filter((it) => voice && it.trim())) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(spoken(line)), { voice, lang: voice.lang, rate: 0.95, isTask });
    utterance.onend = utterance.onerror = ({ error }) => {
      reader.waiting = reader.waiting.filter((it) => it !== utterance);
      // A page that has not been touched may not speak. The button then shows that it is off, and a press starts it.
      if (error === "not-allowed") (reader.isRefused = true), (reader.passages = []), showSpeakers();
    };
    reader.waiting.push(utterance);
    speechSynthesis.speak(utterance);
  }
}

function readAside(text) {
  if (isReading()) stopReading(), read({ text, isTask: true });
}

// A row of numbers to choose from is not worth hearing.
function passagesOn(screen) {
  const found = (blocks, isTask) => [...screen.querySelectorAll(blocks)].filter(isShown).map((it) => ({ it, isTask, text: it.innerText }));
  const choices = found(CHOICES, true).filter(({ text }) => !/^\d+$/.test(text));
  const said = found(SAID, false).filter(({ it }) => !it.matches(TASK));
  return [...found(TASK, true), ...choices, ...said].filter(({ text }) => text.trim());
}

// A notebook may have many boards, and then it is the one that was last used.
function screenToRead(page) {
  if (reader.screen && isShown(reader.screen)) return reader.screen;
  const shown = isWholePage() ? [...page.querySelectorAll(READ_SCREEN)].filter(isShown) : [];
  return shown.find((it) => it.matches(".blooms-whole, .blooms-lesson-end")) ?? null;
}

function readWhatIsNew(screen) {
  const [before, now] = [reader.passages, screen ? passagesOn(screen) : []];
  const head = screen?.querySelector(".blooms-head")?.textContent ?? "";
  const isAmong = (passages) => ({ text }) => passages.some((other) => other.text === text);
  // The next puzzle may have the very same task, under another heading.
  const isAfresh = screen !== reader.screen || (head !== reader.head && now.every(({ isTask }) => isTask));
  const news = isAfresh ? now : now.filter((it) => !isAmong(before)(it));
  const isUrgent = news.some(({ it }) => it.matches(".blooms-why")) || (news.length && reader.waiting[0]?.isTask);
  if (isAfresh || isUrgent || !before.every(isAmong(now))) stopReading();
  Object.assign(reader, { screen, head, passages: now });
  news.forEach(read);
}

function showSpeakers() {
  const [isOffered, isOn] = [!!localVoice(), isReading()];
  for (const button of document.querySelectorAll(".blooms-speaker")) {
    if (button.hidden === isOffered) button.hidden = !isOffered;
    button.setAttribute("aria-pressed", isOn);
  }
}

function switchReading({ currentTarget: button }) {
  prefer("reading", !isReading());
  stopReading();
  Object.assign(reader, { screen: null, isRefused: false });
  showSpeakers();
  if (isReading()) readWhatIsNew(button.closest(READ_SCREEN));
}

function followReading(page) {
  const places = '.blooms-head > [data-tone="question"], .blooms-lesson-end > .blooms-note:first-child';
  for (const note of page.querySelectorAll(`:is(${places}):not(:has(> .blooms-speaker))`)) {
    const label = { ariaLabel: tr("Read aloud"), title: tr("Read aloud") };
    note.prepend(make("button", { className: "blooms-speaker", ...label, onclick: switchReading, onkeydown: keepPressingKeys }));
  }
  showSpeakers();
  if (isReading() && !document.hidden) readWhatIsNew(screenToRead(page));
  else stopReading();
}

function offerReading(page, signal) {
  const options = { signal, capture: true };
  // On another board of a notebook, what was there already is not read out at each touch.
  page.addEventListener("click", ({ target }) => {
    const screen = target.closest(READ_SCREEN);
    if (!screen || screen === reader.screen || !isReading()) return;
    stopReading();
    Object.assign(reader, { screen, head: screen.querySelector(".blooms-head")?.textContent ?? "", passages: passagesOn(screen) });
  }, options);
  window.speechSynthesis?.addEventListener("voiceschanged", () => followReading(page), { signal });
  document.addEventListener("visibilitychange", () => followReading(page), { signal });
  addEventListener("pagehide", stopReading, { signal });
  signal.addEventListener("abort", () => page.contains(reader.screen) && stopReading());
}
