// Quiet sounds, made on the spot. Each is a few tones: a pitch in hertz, and its start and length in seconds.
const SOUNDS = {
  stone: { type: "triangle", tones: [[330, 0, 0.07]] },
  capture: { type: "sine", tones: [[587, 0.08, 0.1], [392, 0.16, 0.16]] },
  success: { type: "sine", tones: [[523, 0.3, 0.18], [659, 0.39, 0.18], [784, 0.48, 0.35]] },
};
const LOUDNESS = 0.09;
let audio = null;
// Only the screen that the user last acted on makes a sound. One that is opening, or coming back as it was left, is silent.
let inUse = { screen: null, praise: "" };

const praiseOn = (screen) => screen?.querySelector(':is(.blooms-said > *, .blooms-message)[data-tone="right"] .blooms-text')?.textContent ?? "";

function sound(name, source) {
  if (!audio || !inUse.screen?.contains(source) || prefers("mute") || document.hidden) return;
  for (const [pitch, delay, length] of SOUNDS[name].tones) {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    tone.type = SOUNDS[name].type;
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(LOUDNESS, start + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

function soundSuccess() {
  const praise = praiseOn(inUse.screen);
  if (praise && praise !== inUse.praise) sound("success", inUse.screen);
  inUse.praise = praise;
}

function offerSounds(page, signal) {
  function attend({ type, target }) {
    // A clicker's keys go to the page, and not to any part of it.
    const whole = type === "keydown" && isWholePage() && [...page.querySelectorAll(".blooms-whole, .blooms-demonstration")].find(isShown);
    const screen = target.closest?.(SCREEN) ?? whole;
    if (!screen || !page.contains(screen)) return;
    inUse = { screen, praise: praiseOn(screen) };
    if (prefers("mute")) return;
    // A browser lets sound begin only during a touch or a key.
    quietly(() => (audio ??= new AudioContext()).resume().catch(() => {}));
  }
  for (const event of ["click", "keydown"]) addEventListener(event, attend, { signal, capture: true });
}
