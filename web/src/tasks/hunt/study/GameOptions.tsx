/** A hunt's options: one set of them, or several variants to compare. */

import { Arrange, Select, Switch } from "../../../console/editor/controls";
import { useEditing, useSetting } from "../../../console/editor/draft";
import { Panel } from "../../../console/ui";
import { Button, Notice } from "../../../design";
import type { Trail } from "../../../protocol/console";
import type { HuntOptions } from "../protocol";

const MAX_VARIANTS = 8;

export function GameOptions() {
  const { study, problem } = useEditing();
  const [hunt, set, error] = useSetting<HuntOptions | HuntOptions[]>(["hunt"]);
  const variants = [hunt].flat();
  const compared = variants.length > 1;
  return (
    <Panel
      title="Game options"
      help={
        compared
          ? "Each participant gets one variant. Every system meets each, and the results keep them apart."
          : "They hold for every game and for the tutorial. To compare two settings, add a variant."
      }
    >
      {study.launched_at && <Notice>The options were frozen when the study was launched.</Notice>}
      <fieldset class="plain stack" disabled={!!study.launched_at}>
        {compared ? (
          variants.map((_, index) => (
            <section key={index} class="box stack" aria-label={`Variant ${index + 1}`}>
              <div class="row spread">
                <h3>Variant {index + 1}</h3>
                <Arrange at={["hunt"]} index={index} name={`variant ${index + 1}`} movable={false} />
              </div>
              <Choices at={["hunt", index]} />
              {problem?.trail?.[1] === index && error && <p class="field-error">{error}</p>}
            </section>
          ))
        ) : (
          <Choices at={Array.isArray(hunt) ? ["hunt", 0] : ["hunt"]} />
        )}
        <div class="row">
          <Button
            disabled={variants.length >= MAX_VARIANTS}
            onClick={() => set([...variants, ...variants.slice(-1)])}
          >
            Add a variant to compare
          </Button>
        </div>
      </fieldset>
    </Panel>
  );
}

function Choices({ at }: { at: Trail }) {
  return (
    <>
      <Select
        at={[...at, "movement"]}
        label="Movement"
        choices={[
          ["grid", "On the grid: whole steps and quarter turns"],
          ["free", "Free: any position and heading"],
        ]}
      />
      <div class="columns">
        <Switch at={[...at, "talk"]} label="Talking back" help="The player may type or speak." />
        <Switch at={[...at, "read_aloud"]} label="Reading aloud" help="The browser speaks instructions." />
      </div>
      <div class="columns">
        <Switch at={[...at, "arrows"]} label="Arrows" help="A system may show the way." />
        <Switch at={[...at, "highlights"]} label="Highlights" help="A system may mark an object." />
      </div>
    </>
  );
}
