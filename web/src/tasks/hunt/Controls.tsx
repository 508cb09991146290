import { Button, Icon, type IconName } from "../../design";
import { rich, t } from "../../i18n";
import { holdable } from "./free/pad";
import { BACKWARD, FORWARD, LEFT, RIGHT } from "./keys";
import type { Movement } from "./protocol";
import { COLOUR_CUES } from "./scene";
import type { Session } from "./session";

/** Each button's name on the grid, and its name and tip in free movement. */
const PAD: [IconName, Movement, string, string, string][] = [
  ["up", FORWARD, t("Step forward"), t("Walk forward"), t("Hold to walk forward")],
  ["turn-left", LEFT, t("Turn left"), t("Turn left"), t("Hold to turn left")],
  ["down", BACKWARD, t("Step back"), t("Walk back"), t("Hold to walk back")],
  ["turn-right", RIGHT, t("Turn right"), t("Turn right"), t("Hold to turn right")],
];

/** A clicked control must not keep the focus, or Space would work it again instead of a button in the room. */
export const leaveFocus = (event: Event) => event.preventDefault();

export function Legend() {
  return (
    <ul class="legend" aria-label={t("The shape on each colour of button")}>
      {Object.entries(COLOUR_CUES).map(([colour, { shape, path, fill, ink }]) => (
        <li key={colour}>
          <svg viewBox="0 0 24 24" role="img" aria-label={t(shape)}>
            <rect width="24" height="24" rx="5" fill={fill} />
            <path d={path} fill={ink} />
          </svg>
          {t(colour)}
        </li>
      ))}
    </ul>
  );
}

export function Controls({ session }: { session: Session }) {
  const disabled = session.status !== "live";
  const held = session.roaming?.held;
  const keys = (
    <>
      <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>
    </>
  );
  return (
    <div class="controls">
      <div class="pad">
        {PAD.map(([icon, movement, label, heldLabel, heldTip]) => (
          <Button
            key={icon}
            class={`pad-${icon}`}
            aria-label={held ? heldLabel : label}
            title={held ? heldTip : label}
            disabled={disabled}
            onMouseDown={leaveFocus}
            {...(held ? holdable(held, movement) : { onClick: () => session.move(movement) })}
          >
            <Icon name={icon} />
          </Button>
        ))}
      </div>
      <Button class="help" disabled={disabled} onMouseDown={leaveFocus} onClick={() => session.askForHelp()}>
        <kbd class="for-keyboard">H</kbd>
        <span>
          <span class="help-name">{t("Help")}</span> {t("I did not understand")}
        </span>
      </Button>
      <p class="soft reminder for-keyboard">
        {held
          ? rich("Hold down the arrow keys or {keys} to walk and turn. Click a button when it glows.", {
              keys,
            })
          : rich("Move with the arrow keys or {keys}. Walk up to a button to click it.", { keys })}
      </p>
      <Legend />
    </div>
  );
}
