export { Replay, type ReplayProps } from "../tasks/hunt/replay/Replay";
export type { LogRecord } from "../tasks/hunt/replay/timeline";
export { Viewer } from "./Viewer";
