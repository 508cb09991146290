import type { Colour } from "../protocol";

/** How a button of one colour looks. The shape is for players who cannot tell the colours apart. */
export interface ColourCue {
  shape: string;
  /** The outline of the shape, as an SVG path in the view box `0 0 24 24`. */
  path: string;
  fill: string;
  /** The colour of the shape, on `fill`. */
  ink: string;
}

export const COLOUR_CUES: Record<Colour, ColourCue> = {
  red: { shape: "triangle", path: "M12 4.5 19.5 18H4.5z", fill: "#e3170f", ink: "#ffffff" },
  green: {
    shape: "circle",
    path: "M5.5 12a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0z",
    fill: "#12b036",
    ink: "#ffffff",
  },
  blue: { shape: "square", path: "M6.5 6.5h11v11h-11z", fill: "#1557f0", ink: "#ffffff" },
  yellow: {
    shape: "star",
    path: "M12 4l2.2 5.4 5.8.4-4.5 3.7 1.5 5.7-5-3.2-5 3.2 1.5-5.7L4 9.8l5.8-.4z",
    fill: "#ffd60a",
    ink: "#24211a",
  },
  purple: { shape: "cross", path: "M10 5h4v5h5v4h-5v5h-4v-5H5v-4h5z", fill: "#a02be0", ink: "#ffffff" },
  white: { shape: "diamond", path: "M12 4l6 8-6 8-6-8z", fill: "#ffffff", ink: "#24211a" },
};

/** An instruction's arrow and highlight. No button has this colour. */
export const POINTER_CUE = { fill: "#4ff3ff", ink: "#0b1d26" };
