// Generated from give_schemas.picture by `make schemas`. Do not edit.

export type Colour = "red" | "orange" | "yellow" | "green" | "blue" | "purple" | "pink" | "brown" | "grey";

export type Size = "small" | "big";

export type Location = "upper-left" | "top" | "upper-right" | "left" | "centre" | "right" | "lower-left" | "bottom" | "lower-right";

/** One thing in a scene. Its parts follow from its kind. */
export interface Figure {
  kind: string;
  colour: Colour;
  /** With no size it is a portrait: alone, in the centre, and as large as the picture. */
  size?: Size | null;
  location?: Location;
  /** By a part's name, such as `{"tail": "short"}`. The other parts look as they usually do. */
  features?: { [key: string]: string };
}

/** All that decides a picture. Each location holds one figure at most. */
export interface Scene {
  figures: Figure[];
  /** Nudges the figures and tints the paper, so that a picture cannot be known by its bytes. */
  variant?: number;
}

/** A thing, or a part of one. */
export interface Described {
  /** Unique among its siblings: the name, numbered if there are several of that name. */
  id: string;
  name: string;
  /** A part's shape, such as `pointy`. */
  feature?: string | null;
  colour?: Colour | null;
  size?: Size | null;
  /** A thing's place in the picture, or a part's place in its thing. */
  location: Location;
  objects?: Described[];
}

export interface Description {
  objects: Described[];
}

/** A step's picture. The log always has `scene`; a system gets it only along with `description`. */
export interface Picture {
  scene?: Scene | null;
  description?: Description | null;
  /** In base64. If it is absent, the picture is drawn from `scene` by whoever wants to see it. */
  png?: string | null;
}
