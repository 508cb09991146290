/** A world from above. It draws what its props say, and knows no rules or network. */

export { Wiring } from "./Wiring";
export { WorldMap, type WorldMapProps } from "./WorldMap";
export type { Effect, World } from "./world";
