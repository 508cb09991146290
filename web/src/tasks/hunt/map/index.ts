/** A world from above. It draws what its props say, and knows no rules or network. */

export type { Effect, World } from "../protocol";
export { Wiring } from "./Wiring";
export { WorldMap, type WorldMapProps } from "./WorldMap";
