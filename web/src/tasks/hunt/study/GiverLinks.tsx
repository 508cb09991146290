import { absolute, api, useAction } from "../../../console/api";
import { Codes } from "../../../console/studies/Codes";
import { Copyable, Failure, Panel } from "../../../console/ui";
import { EXITS } from "../../../console/words";
import { Button } from "../../../design";
import type { StudyDetails } from "../../../protocol/console";

/** The ways in for the people who give a study's instructions. */
export function GiverLinks({ study: { id, links, status, giver_codes } }: { study: StudyDetails }) {
  const action = useAction();
  // Givers meet no check of their device or their attention.
  const { unsuitable_device, failed_checks, ...codes } = giver_codes;
  async function enter() {
    const { link } = await api<{ link: string }>("POST", `studies/${id}/giver`);
    location.assign(absolute(link));
  }
  return (
    <Panel
      title="Human instruction givers"
      help="A giver guides one player at a time. Players are sent to a person only while one is in the waiting room."
      aside={
        <Button kind="primary" busy={action.busy} onClick={() => action.run(enter)}>
          Give instructions
        </Button>
      }
    >
      <Failure problem={action.problem} />
      {links.giver && <Copyable label="Givers' link" text={absolute(links.giver)} />}
      {links.giver_pilot && status !== "draft" && (
        <Copyable label="Givers' pilot link" text={absolute(links.giver_pilot)} />
      )}
      {links.giver && (
        <Codes
          label="Givers' completion codes"
          codes={codes}
          exits={{ ...EXITS, left: "Left before a game" }}
        />
      )}
    </Panel>
  );
}
