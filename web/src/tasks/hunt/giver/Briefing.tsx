import type { ComponentChildren } from "preact";
import { StudyText } from "../../../design/StudyText";
import { rich, t } from "../../../i18n";

const b = (words: ComponentChildren) => <strong>{words}</strong>;

/** What a giver must know, for someone who has never seen the game. The researcher's own words follow. */
export function Briefing({ instructions }: { instructions: string }) {
  return (
    <>
      <p>
        {rich(
          "Another person is in a 3D building, looking for a trophy in a hidden safe. They have no map, and do not know which buttons to press. <b>You guide them by typing instructions.</b>",
          { b },
        )}
      </p>
      <ol class="briefing">
        <li>
          {rich(
            "<b>Read “Next steps”.</b> It says what the player should do now, and the blue line on your map shows the way. Both follow the player, so a wrong turn does no harm.",
            { b },
          )}
        </li>
        <li>
          {rich(
            "<b>Type a short instruction and press Enter.</b> Speak of what the player sees, as in “Press the green button by the lamp”. They cannot see your map or the numbers on it.",
            { b },
          )}
        </li>
        <li>
          {rich(
            "<b>Keep them from the alarms.</b> Stepping on an alarm tile that is on, or pressing a button marked with a triangle, loses the game.",
            { b },
          )}
        </li>
      </ol>
      <p>
        {t(
          "Stay with the player: a long silence ends the game. Write only about the game. Do not say whether you are a person or a program, and give or ask for no personal details.",
        )}
      </p>
      <StudyText text={instructions} />
    </>
  );
}
