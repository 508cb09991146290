/** The plain settings of a study. */

import { useState } from "preact/hooks";
import { Notice } from "../../design";
import type { Trail } from "../../protocol/console";
import { Panel } from "../ui";
import { EXITS, FLAGS } from "../words";
import { Amount, Lines, Select, Switch, Text, Ticks } from "./controls";
import { useEditing, useSetting } from "./draft";
import { Formatting } from "./Formatting";

export function Texts() {
  return (
    <>
      <Panel title="What participants read" help="A blank line starts a paragraph.">
        <Text at={["title"]} label="Title" />
        <Text
          at={["introduction"]}
          label="Introduction"
          rows={5}
          help="The first page: what it is about, and how long it takes."
        />
        <Text
          at={["consent"]}
          label="Consent"
          rows={6}
          help="Must be agreed to before anything is asked. Leave it empty to skip the step."
        />
        <Text at={["instructions"]} label="Instructions" rows={4} help="Shown just before the task." />
      </Panel>
      <Formatting />
    </>
  );
}

export function Assignment() {
  const at = (name: string) => ["assignment", name];
  const { condition } = useEditing().parts;
  return (
    <Panel
      title="Assignment"
      help={`A condition is ${condition}. People get theirs after consent, the device check and any tutorial that is the same for all.`}
    >
      <div class="columns">
        <Amount at={at("quota")} label="People for each condition" placeholder="No limit" />
        <Select
          at={at("quota_counts")}
          label="The quota counts"
          help="Either way, drop-outs stay in the results."
          choices={[
            ["assigned", "Everybody assigned"],
            ["completed", "Those who complete"],
          ]}
        />
        <Select
          at={at("method")}
          label="Method"
          help="Blocks keep the conditions level all along."
          choices={[
            ["blocks", "Permuted blocks"],
            ["random", "Plain random"],
          ]}
        />
        <Select
          at={at("when_unavailable")}
          label="While a system is full or down"
          help="Skipping gives a weak server fewer people, at other times of day."
          choices={[
            ["wait", "Newcomers wait"],
            ["skip", "Skip that system"],
          ]}
        />
        <Amount at={at("seed")} label="Seed" />
      </div>
      <Switch
        at={at("pin_versions")}
        label="Keep to the systems' versions at the launch"
        help="Turn this off to let a mended system in; the report keeps versions apart."
      />
    </Panel>
  );
}

/** Where each way out leads. The warning is that of `give study check`. */
function Redirects({ root, fallback }: { root: Trail; fallback: string }) {
  const [shared] = useSetting<string | undefined>([...root, "redirect"]);
  const [own] = useSetting<Record<string, string> | undefined>([...root, "redirects"]);
  const addressOf = (exit: string) => own?.[exit] ?? shared ?? "";
  const completed = addressOf("completed");
  const alike = Object.keys(EXITS).filter((exit) => exit !== "completed" && addressOf(exit) === completed);
  const [open] = useState(Object.keys(own ?? {}).length > 0);
  return (
    <>
      <Text
        at={[...root, "redirect"]}
        label="Address to return to"
        placeholder={fallback}
        help="For every way out that has none of its own. {code}, {exit} and any kept {PARAMETER} are filled in."
      />
      {completed && alike.length > 0 && !/\{(code|exit)\}/.test(completed) && (
        <Notice problem>
          People who do not complete the study return to the same address as those who do, so a platform such
          as SONA credits them too. Give that address only for the way out “Completed”, below.
        </Notice>
      )}
      <details class="box" open={open}>
        <summary>An address for each way out</summary>
        <div class="columns">
          {Object.entries(EXITS).map(([exit, label]) => (
            <Text
              key={exit}
              at={[...root, "redirects", exit]}
              label={`Address for “${label}”`}
              placeholder={own?.[exit] === "" ? "None" : shared ? "The one above" : fallback}
              optional
            />
          ))}
        </div>
      </details>
    </>
  );
}

/** Where people come from and return to. `root` is the trail of their recruitment settings. */
export function Sources({ root, who, onClosed }: { root: Trail; who: string; onClosed?: () => void }) {
  const { parts, set } = useEditing();
  const at = (name: string) => [...root, name];
  const [platform] = useSetting<string>(at("platform"));
  function choose(chosen: string) {
    set(at("platform"), chosen);
    if (chosen !== "open") return onClosed?.();
    set(at("id_parameter"), "");
    for (const name of ["parameters", "exclude_studies"]) set(at(name), []);
  }
  return (
    <>
      <div class="columns">
        <Select
          at={at("platform")}
          label={`${who} come from`}
          onChosen={choose}
          choices={[
            ["open", "An open link"],
            ["prolific", "Prolific"],
            ["custom", "Another platform"],
          ]}
        />
        {platform !== "open" && (
          <>
            <Text
              at={at("id_parameter")}
              label="Parameter with the person's id"
              placeholder={platform === "prolific" ? "PROLIFIC_PID" : undefined}
            />
            <Amount at={at("bonus")} label="Bonus" help={parts.bonus} />
            {root[0] !== "givers" && (
              <Amount
                at={at("screen_out_payment")}
                label="Payment when screened out"
                help="It is on the bonus list."
              />
            )}
            <Amount
              at={at("hourly_rate")}
              label="Hourly rate for waiting"
              help="Owed to those who are kept waiting."
            />
            <Lines
              at={at("parameters")}
              label="Other parameters to keep"
              help={
                platform === "prolific"
                  ? "One on each line. Prolific fills in only its own, which are always kept."
                  : "One on each line."
              }
            />
            <Lines
              at={at("exclude_studies")}
              label="Turn away those who did"
              help="Earlier studies' ids, one on each line."
            />
          </>
        )}
      </div>
      <Redirects root={root} fallback={platform === "prolific" ? "Prolific's own" : "None"} />
    </>
  );
}

export function Recruitment() {
  const { study, file, set } = useEditing();
  const at = (...names: string[]) => ["recruitment", ...names];
  const { platform } = file.recruitment;
  return (
    <>
      <Panel title="Recruitment" help="The link to give out is under Run.">
        <Sources root={at()} who="People" onClosed={() => set(["may_repeat"], false)} />
        {platform === "open" && <Switch at={["may_repeat"]} label="Offer another go at the end" />}
      </Panel>
      <Panel title="Codes" help="Leave a code empty to use the one that is made for this study.">
        <div class="columns">
          {Object.entries(EXITS).map(([exit, label]) => (
            <Text key={exit} at={at("codes", exit)} label={label} placeholder={study.codes[exit]} optional />
          ))}
        </div>
      </Panel>
    </>
  );
}

export function Limits() {
  const at = (name: string) => ["limits", name];
  const { episode, tutorial } = useEditing().parts.limits;
  return (
    <>
      <Panel title="Time limits" help="In seconds.">
        <div class="columns">
          <Amount at={at("episode_seconds")} label={episode} />
          {tutorial && <Amount at={at("tutorial_seconds")} label={tutorial} />}
          <Amount at={at("waiting_seconds")} label="Waiting for a place" />
          <Amount
            at={at("away_seconds")}
            label="Being disconnected"
            help="Then the task counts as abandoned."
          />
          <Amount
            at={at("idle_seconds")}
            label="Being idle between steps"
            help="Then the person has dropped out."
          />
        </div>
      </Panel>
      <Panel title="Devices">
        <div class="columns">
          <Amount
            at={["device", "min_width"]}
            label="Narrowest screen"
            help="In pixels. Phones have about 400."
          />
        </div>
        <Switch at={["device", "allow_touch_only"]} label="Allow devices with no mouse or trackpad" />
      </Panel>
    </>
  );
}

export function Plan() {
  const { study, file } = useEditing();
  const [main] = study.measures;
  const chosen = file.analysis.primary_measure;
  const gone =
    chosen && !study.measures.some((measure) => measure.id === chosen) ? [[chosen, chosen] as const] : [];
  return (
    <>
      <Panel
        title="Analysis plan"
        help="The launch freezes this. The report marks everything else as exploratory."
      >
        {study.plan && <Notice>The study has been launched, so its plan cannot change.</Notice>}
        <fieldset class="plain stack" disabled={!!study.plan}>
          <div class="columns">
            <Select
              at={["analysis", "primary_measure"]}
              label="Primary measure"
              help="A new question is offered once it is saved."
              choices={[
                ["", `The usual: ${main?.label ?? "none"}`],
                ...gone,
                ...study.measures.map(({ id, label }) => [id, label] as const),
              ]}
            />
            <Amount
              at={["analysis", "sample_size"]}
              label="Sample size"
              placeholder="What the quotas need"
              help="A report before this many is an interim look."
            />
          </div>
          <Ticks
            at={["analysis", "exclude"]}
            label="Leave out of the analysis"
            help="Flagged people are never deleted."
            choices={Object.entries(FLAGS)}
          />
        </fieldset>
      </Panel>
      <Panel title="Quality checks">
        <div class="columns">
          <Amount
            at={["quality", "max_failed_checks"]}
            label="Attention checks that may be failed"
            placeholder="Any number"
            help="With more, a person is sent away."
          />
          <Amount
            at={["quality", "seconds_per_answer"]}
            label="Seconds for an answer"
            help="A faster average is flagged as speeding."
          />
        </div>
      </Panel>
    </>
  );
}
