export { Replay, type ReplayProps } from "./Replay";
export type { LogRecord } from "./timeline";
export { Viewer } from "./Viewer";
