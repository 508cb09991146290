/** Shortcuts for a practised rater: a digit answers, P plays, and Enter goes on. */

const ANSWERS = "input[type=radio], input[type=range], textarea, [role=application]";

/** The first control of each answer, in the order of the page. */
function controls(form: HTMLFormElement): HTMLInputElement[] {
  const all = [...form.querySelectorAll<HTMLInputElement>(ANSWERS)];
  return all.filter((each, at) => !each.name || each.name !== all[at - 1]?.name);
}

function answer(form: HTMLFormElement, focused: HTMLInputElement, digit: number): void {
  const all = controls(form);
  const at = Math.max(
    0,
    all.findIndex((each) => each === focused || (each.name && each.name === focused.name)),
  );
  const control = all[at];
  if (control?.type === "range") {
    const [min, max] = [Number(control.min), Number(control.max)];
    control.value = String(min + ((max - min) * (digit || 10)) / 10);
    control.dispatchEvent(new Event("input", { bubbles: true }));
    control.focus();
  } else if (control?.type === "radio") {
    const options = [...form.querySelectorAll<HTMLInputElement>("input[type=radio]")];
    const option = options.filter(({ name }) => name === control.name)[(digit || 10) - 1];
    option?.click();
    if (option) (all[at + 1] ?? option).focus();
  }
}

/** Plays the recording after the one that was played last. */
function play(form: HTMLFormElement): void {
  const all = [...form.querySelectorAll<HTMLMediaElement>("audio, video")];
  const last = all.findIndex((each) => each.dataset.last);
  for (const each of all) {
    each.pause();
    delete each.dataset.last;
  }
  const next = all[(last + 1) % all.length];
  if (!next) return;
  next.dataset.last = "yes";
  next.currentTime = 0;
  next.play().catch(() => {});
}

export function shortcut(event: KeyboardEvent): void {
  const target = event.target as HTMLInputElement;
  const form = target.closest("form");
  if (!form || event.repeat || event.isComposing || event.altKey) return;
  const held = event.ctrlKey || event.metaKey;
  if (
    event.key === "Enter" &&
    (held || !target.matches("textarea, select, button, a, summary, audio, video"))
  )
    form.requestSubmit();
  else if (held || target.matches("textarea, select")) return;
  else if (/^\d$/.test(event.key)) answer(form, target, Number(event.key));
  else if (event.key === "p") play(form);
  else return;
  event.preventDefault();
}
