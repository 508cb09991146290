import type { TaskViewer } from "../../replay/viewers";
import { Ratings } from "./Ratings";

export const viewer: TaskViewer = { View: Ratings };
