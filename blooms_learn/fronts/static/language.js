// The reader's language, and the scripts' words in it. A frame runs this first, and a notebook with its first output.
window.bloomsLanguage ??= (() => {
  "use strict";

  const COOKIE = "blooms-language"; // and not other storage, since a server needs it before any script has run
  const A_YEAR = 365 * 24 * 60 * 60;
  const IN_A_LINK = /([?&#])(?:amp;)*lang=([\w-]*)[^?&#]*(&?)/i;
  let unkept = ""; // a choice that the browser would not remember, and so the address must

  function remembered() {
    try {
      return document.cookie.match(`(?:^|; )${COOKIE}=([\\w-]+)`)?.[1] ?? "";
    } catch {
      return "";
    }
  }

  function remember(code) {
    try {
      document.cookie = `${COOKIE}=${code}; path=/; max-age=${A_YEAR}; samesite=lax`;
    } catch {}
    unkept = remembered() === code ? "" : code;
  }

  const withoutIt = (address) => address.replace(IN_A_LINK, (_, before, _code, more) => more && before);

  const language = {
    words: null, // from `script_words`, once they have come
    askedBy: (address) => address.match(IN_A_LINK)?.[2] ?? "",
    wishes: (usual) => [language.askedBy(location.href), remembered(), usual, ...navigator.languages].filter(Boolean),

    // As `language_for`.
    firstOf(wishes, codes) {
      const known = (wish) => codes.find((code) => code.toLowerCase() === wish);
      return wishes.map((it) => it.toLowerCase().replace("-", "_")).map((it) => known(it) ?? known(it.split("_")[0])).find(Boolean);
    },

    // The address by which a reload will find the language again.
    keptIn(address) {
      const url = new URL(withoutIt(new URL(address, location.href).href));
      if (unkept) url.search += `${url.search && "&"}lang=${unkept}`;
      return url.href;
    },

    // A link's language is remembered as the menu's is. It leaves the address, or Back would undo a later choice.
    // Safari forgets a script's cookie after a week, so each page sets it again.
    settle(codes, choice = language.askedBy(location.href)) {
      const code = language.firstOf([choice, remembered()], codes);
      if (code) remember(code);
      if (choice) history.replaceState(history.state, "", language.keptIn(location.href));
      return code;
    },

    tr: (english, fields) => language.tr_in("", english, fields),
    tr_in(context, english, fields = {}) {
      const wording = language.words?.messages[context ? `${context}|${english}` : english] ?? english;
      return wording.replace(/\{(\w+)[\w:,]*\}/g, (field, name) => fields[name] ?? field);
    },
  };
  return language;
})();
