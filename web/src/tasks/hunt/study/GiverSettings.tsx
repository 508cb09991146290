/** The settings of the system that people play: who they are, and what they are told. */

import { Amount, Text } from "../../../console/editor/controls";
import { useEditing, useSetting } from "../../../console/editor/draft";
import { Sources } from "../../../console/editor/settings";

const at = (...names: string[]) => ["givers", ...names];

export function GiverSettings() {
  const [recruitment, setRecruitment] = useSetting<object | null>(at("recruitment"));
  const { set } = useEditing();
  function recruit(on: boolean) {
    setRecruitment(on ? { platform: "open" } : null);
    if (!on) for (const name of ["games_each", "waiting_seconds"]) set(at(name), undefined);
  }
  return (
    <>
      <p class="help">
        People type the instructions, and appear in the results as one system. Members of this study can take
        a turn under Run.
      </p>
      <Text at={at("instructions")} label="What givers are told" rows={3} optional />
      <div class="columns">
        <Amount at={at("away_seconds")} label="Seconds to reconnect" placeholder="45" />
        <Amount
          at={at("silent_seconds")}
          label="Seconds of silence allowed"
          placeholder="180"
          help="Then the game counts as the giver's failure."
        />
      </div>
      <label class="tick">
        <input
          type="checkbox"
          checked={!!recruitment}
          onChange={({ currentTarget }) => recruit(currentTarget.checked)}
        />
        Recruit givers through a link of their own
      </label>
      {recruitment && (
        <>
          <Text at={at("consent")} label="Givers' consent form" rows={3} optional />
          <Sources root={at("recruitment")} who="Givers" />
          <div class="columns">
            <Amount at={at("games_each")} label="Most games for each giver" placeholder="3" />
            <Amount at={at("waiting_seconds")} label="Seconds to wait for a player" placeholder="600" />
            <Text
              at={at("recruitment", "codes", "completed")}
              label="Givers' completion code"
              placeholder="Made for this study"
              optional
            />
          </div>
        </>
      )}
    </>
  );
}
