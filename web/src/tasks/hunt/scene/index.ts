/** The first-person view of a treasure hunt. It draws what it is told, and knows no rules, input or network. */

export { COLOUR_CUES, type ColourCue } from "./cues";
export { ASPECT } from "./dimensions";
export type { Mover } from "./motion";
export { webglAvailable } from "./screen";
export { createView, type View, type ViewOptions } from "./view";
