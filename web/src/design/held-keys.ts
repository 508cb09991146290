/** Keeps a key that is still held from one page, such as the game's Space, from working the next page's button. */

const PRESSED_BY_KEY = "button, a, summary, [type=checkbox], [type=radio]";

export function ignoreHeldKeys(): void {
  let pressedOn: EventTarget | null = null;
  function guard(event: KeyboardEvent) {
    const { key, target } = event;
    if (key !== " " && key !== "Enter") return;
    if (event.type === "keydown" && !event.repeat) pressedOn = target;
    if (target !== pressedOn && target instanceof Element && target.matches(PRESSED_BY_KEY)) {
      event.preventDefault();
    }
  }
  window.addEventListener("keydown", guard, true);
  window.addEventListener("keyup", guard, true);
}
