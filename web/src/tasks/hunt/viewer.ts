import type { TaskViewer } from "../../replay/viewers";
import { Replay } from "./replay/Replay";

export const viewer: TaskViewer = { View: Replay, showsFacts: true };
