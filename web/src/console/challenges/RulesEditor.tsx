/** Edits a challenge's rules, and keeps what has been saved elsewhere meanwhile. */

import { useEffect, useState } from "preact/hooks";
import { Notice } from "../../design";
import type { Challenge, Rules } from "../../protocol/generated/challenge";
import { api, problemOf, useAction } from "../api";
import { Clashes } from "../merging/Clashes";
import { merge, same } from "../merging/merge";
import { RulesForm } from "./RulesForm";
import { CHALLENGES } from "./tasks";

interface Props {
  challenge: Challenge;
  fixed: boolean;
  onSaved: (challenge: Challenge) => void;
}

export function RulesEditor({ challenge, fixed, onSaved }: Props) {
  const path = `challenges/${challenge.id}`;
  const action = useAction();
  const [base, setBase] = useState(challenge);
  const [rules, setRules] = useState(challenge.rules);
  const [clashing, setClashing] = useState<Challenge>();
  const [saved, setSaved] = useState<Rules>();
  // Each start gets new fields, since some keep their own text.
  const [starts, setStarts] = useState(0);

  function startFrom(latest: Challenge) {
    setBase(latest);
    setRules(latest.rules);
    setClashing(undefined);
    setStarts((count) => count + 1);
  }
  const outdated = challenge.rules_version !== base.rules_version && (fixed || same(rules, base.rules));
  useEffect(() => {
    if (outdated) startFrom(challenge);
  }, [outdated, challenge]);

  async function save(mine: Rules, from: Challenge): Promise<void> {
    try {
      const stored = await api<Challenge>("PUT", `${path}?after=${from.rules_version}`, mine);
      onSaved(stored);
      if (same(stored.rules, rules)) {
        setBase(stored);
        setClashing(undefined);
      } else startFrom(stored);
      setSaved(stored.rules);
    } catch (error) {
      if (problemOf(error).code !== "stale") throw error;
      const latest = await api<Challenge>("GET", path);
      const { merged, clashes } = merge({ base: from.rules, mine, theirs: latest.rules });
      if (clashes.length) setClashing(latest);
      else await save(merged, latest);
    }
  }

  const parts = CHALLENGES.get(challenge.task);
  return (
    <RulesForm
      key={starts}
      task={challenge.task}
      rules={rules}
      onChange={setRules}
      submit={fixed ? undefined : "Save"}
      action={action}
      onSubmit={() => save(rules, base)}
    >
      {parts?.warning?.(challenge, base.rules, rules)}
      {clashing && !fixed && (
        <Clashes
          key={clashing.rules_version}
          versions={{ base: base.rules, mine: rules, theirs: clashing.rules }}
          show={(value, at) => parts?.showValue?.(value, at)}
          onMerged={(merged) => action.run(() => save(merged, clashing))}
        />
      )}
      {same(saved, rules) && <Notice>The rules are saved.</Notice>}
    </RulesForm>
  );
}
