// Voilà loads MathJax on every page, and has no switch for it. No page has formulae, and a `$` must stay a `$`.
window.MathJax = { Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } } };
