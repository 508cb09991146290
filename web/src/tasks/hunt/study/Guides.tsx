/** A hunt's systems, one of which may be played by people. */

import { freshName, useEditing } from "../../../console/editor/draft";
import { Systems } from "../../../console/editor/Systems";
import { Badge } from "../../../console/ui";
import { Button } from "../../../design";
import { systemName } from "../../../protocol/console";
import { GiverSettings } from "./GiverSettings";

export function Guides() {
  const { file, set } = useEditing();
  function addGivers() {
    const system = freshName("human", file.systems.map(systemName));
    set(["systems"], [...file.systems, system]);
    set(["givers"], { system });
  }
  return (
    <Systems special={(system) => system === file.givers?.system && <People key={system} name={system} />}>
      {!file.givers && <Button onClick={addGivers}>Add human givers</Button>}
    </Systems>
  );
}

function People({ name }: { name: string }) {
  const { file, set } = useEditing();
  function remove() {
    set(
      ["systems"],
      file.systems.filter((system) => system !== name),
    );
    set(["givers"], null);
  }
  return (
    <div class="box stack">
      <div class="row spread">
        <h3>
          {name} <Badge>People</Badge>
        </h3>
        <Button kind="quiet" aria-label={`Remove ${name}`} onClick={remove}>
          Remove
        </Button>
      </div>
      <GiverSettings />
    </div>
  );
}
