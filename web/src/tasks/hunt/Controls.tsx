import { Button, Icon, type IconName } from "../../design";
import { holdable } from "./free/pad";
import { BACKWARD, FORWARD, LEFT, RIGHT } from "./keys";
import type { Movement } from "./protocol";
import { COLOUR_CUES } from "./scene";
import type { Session } from "./session";

const PAD: [IconName, string, Movement][] = [
  ["up", "Step forward", FORWARD],
  ["turn-left", "Turn left", LEFT],
  ["down", "Step back", BACKWARD],
  ["turn-right", "Turn right", RIGHT],
];

/** A clicked control must not keep the focus, or Space would work it again instead of a button in the room. */
export const leaveFocus = (event: Event) => event.preventDefault();

export function Legend() {
  return (
    <ul class="legend" aria-label="The shape on each colour of button">
      {Object.entries(COLOUR_CUES).map(([colour, { shape, path, fill, ink }]) => (
        <li key={colour}>
          <svg viewBox="0 0 24 24" role="img" aria-label={shape}>
            <rect width="24" height="24" rx="5" fill={fill} />
            <path d={path} fill={ink} />
          </svg>
          {colour}
        </li>
      ))}
    </ul>
  );
}

export function Controls({ session }: { session: Session }) {
  const disabled = session.status !== "live";
  const held = session.roaming?.held;
  return (
    <div class="controls">
      <div class="pad">
        {PAD.map(([icon, label, movement]) => (
          <Button
            key={icon}
            class={`pad-${icon}`}
            aria-label={held ? label.replace("Step", "Walk") : label}
            title={held ? `Hold to ${label.replace("Step", "Walk").toLowerCase()}` : label}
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
          <span class="help-name">Help</span> I did not understand
        </span>
      </Button>
      <p class="soft reminder for-keyboard">
        {held ? "Hold down" : "Move with"} the arrow keys or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd>{" "}
        <kbd>D</kbd>
        {held ? " to walk and turn. Click a button when it glows." : ". Walk up to a button to click it."}
      </p>
      <Legend />
    </div>
  );
}
