import type { TaskViewer } from "../../replay/viewers";
import { Transcript } from "./Transcript";
import { TurnTable } from "./TurnTable";

export const viewer: TaskViewer = { View: Transcript, InConsole: TurnTable };
