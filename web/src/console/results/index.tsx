/** The tabs that follow a study once it runs. */

import { Choice } from "../ui";
import "./results.css";
import { useState } from "preact/hooks";
import type { StudyDetails } from "../../protocol/console";
import type { Mode } from "../../protocol/generated/study";
import { Downloads } from "./Downloads";
import { EpisodePage } from "./EpisodePage";
import { EpisodeList } from "./Episodes";
import { ParticipantPage } from "./ParticipantPage";
import { ParticipantList } from "./Participants";
import { Payments } from "./Payments";
import { ProgressPage } from "./Progress";

export const RESULT_TABS = [
  { path: "progress", label: "Progress" },
  { path: "episodes", label: "Episodes" },
  { path: "participants", label: "Participants" },
  { path: "results", label: "Results" },
  { path: "payments", label: "Payments" },
];

const MODES = { live: "The launched study", pilot: "The pilot" };

export function Results({ study, path: [tab, id] }: { study: StudyDetails; path: string[] }) {
  const [mode, setMode] = useState<Mode>(study.launched_at ? "live" : "pilot");
  const modes = <Choice label="Data from" options={MODES} value={mode} onChange={setMode} />;
  const props = { study, mode, modes };
  if (tab === "episodes")
    return id ? <EpisodePage key={id} study={study} id={id} /> : <EpisodeList {...props} />;
  if (tab === "participants")
    return id ? <ParticipantPage key={id} study={study} id={id} /> : <ParticipantList {...props} />;
  if (tab === "results") return <Downloads {...props} />;
  if (tab === "payments") return <Payments {...props} />;
  return <ProgressPage {...props} />;
}
