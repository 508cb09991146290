/** Keeps a key that is still held from one page, such as the game's Space, from working or scrolling the next. */

const GUARDED = "button, a, summary, [type=checkbox], [type=radio], h1";

let pressedOn: EventTarget | null = null;

function guard(event: KeyboardEvent) {
  const { key, target } = event;
  if (key !== " " && key !== "Enter") return;
  if (event.type === "keydown" && !event.repeat) pressedOn = target;
  if (target !== pressedOn && target instanceof Element && target.matches(GUARDED)) event.preventDefault();
}

/** Safari ends a composition before the Enter that confirms it, and marks that key only with this code. */
const IME_KEY_CODE = 229;

/** The Enter that confirms an input method's composition reaches no handler, and submits no form. */
function guardComposition(event: KeyboardEvent) {
  if (event.key !== "Enter" || !(event.isComposing || event.keyCode === IME_KEY_CODE)) return;
  event.stopImmediatePropagation();
  if (event.target instanceof HTMLInputElement) event.preventDefault();
}

// Unit tests import the design system where there is no document.
globalThis.document?.addEventListener("keydown", guard, true);
globalThis.document?.addEventListener("keyup", guard, true);
globalThis.document?.addEventListener("keydown", guardComposition, true);
