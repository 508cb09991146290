import { StudyText } from "../../../design/StudyText";

/** What a giver must know, for someone who has never seen the game. The researcher's own words follow. */
export function Briefing({ instructions }: { instructions: string }) {
  return (
    <>
      <p>
        Another person is in a 3D building, looking for a trophy in a hidden safe. They have no map, and do
        not know which buttons to press. <strong>You guide them by typing instructions.</strong>
      </p>
      <ol class="briefing">
        <li>
          <strong>Read “Next steps”.</strong> It says what the player should do now, and the blue line on your
          map shows the way. Both follow the player, so a wrong turn does no harm.
        </li>
        <li>
          <strong>Type a short instruction and press Enter.</strong> Speak of what the player sees, as in
          “Press the green button by the lamp”. They cannot see your map or the numbers on it.
        </li>
        <li>
          <strong>Keep them from the alarms.</strong> Stepping on an alarm tile that is on, or pressing a
          button marked with a triangle, loses the game.
        </li>
      </ol>
      <p>
        Stay with the player: a long silence ends the game. Write only about the game. Do not say whether you
        are a person or a program, and give or ask for no personal details.
      </p>
      <StudyText text={instructions} />
    </>
  );
}
