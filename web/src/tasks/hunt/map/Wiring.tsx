import "./map.css";
import { t } from "../../../i18n";
import type { World } from "../protocol";
import { COLOUR_CUES } from "../scene/cues";

/** What each button does, in words, and how much of the safe's code stands pressed. */
export function Wiring({ world, codeProgress }: { world: World; codeProgress: number }) {
  const chip = (id: string) => {
    const colour = world.scene.buttons.find((button) => button.id === id)?.colour ?? "white";
    const { fill } = COLOUR_CUES[colour];
    // White suits green's large shape, but is too faint on it for small text.
    const { ink } = COLOUR_CUES[colour === "green" ? "white" : colour];
    return (
      <span class="wiring-button" title={t(colour)} style={{ background: fill, color: ink }}>
        {id}
      </span>
    );
  };
  return (
    <ul class="wiring" aria-label={t("Wiring")}>
      {world.effects.map(({ button, kind, target }) => (
        <li key={button + kind + target}>
          {chip(button)} {t(kind)} {target && t(target)}
        </li>
      ))}
      {world.code.length > 0 && (
        <li class="wiring-code">
          {t("Code")} {world.code.map(chip)}{" "}
          {t("{done} of {all} pressed", { done: codeProgress, all: world.code.length })}
        </li>
      )}
    </ul>
  );
}
