/** Mirrors `give_schemas.hunt`. East is +x and north is +y. Commands and events omit default values. */

import type { Say } from "./dialog";

export const MAX_UTTERANCE_CHARS = 200;

export type Tile = readonly [number, number];
export type Point = readonly [number, number];
export type Side = "north" | "east" | "south" | "west";
export type Colour = "red" | "green" | "blue" | "yellow" | "purple" | "white";
export type LandmarkKind = "chair" | "couch" | "lamp" | "flower" | "table" | "bookshelf" | "clock" | "statue";
export type Slot =
  "centre" | "left" | "right" | "top" | "bottom" | "top-left" | "top-right" | "bottom-left" | "bottom-right";

export const PICTURE = "picture";
export const SAFE = "safe";
export const TROPHY = "trophy";

/** The heading is in degrees clockwise from north. */
export interface Pose {
  x: number;
  y: number;
  heading: number;
}

export interface Edge {
  tile: Tile;
  wall: Side;
}

export interface Room {
  id: string;
  name: string;
  tiles: readonly Tile[];
}

export interface Door extends Edge {
  id: string;
}

export interface Button extends Edge {
  id: string;
  colour: Colour;
  slot: Slot;
}

export interface AlarmTile {
  id: string;
  tile: Tile;
}

export interface Landmark extends Edge {
  id: string;
  kind: LandmarkKind;
}

export interface Scene {
  rooms: readonly Room[];
  safe: Edge;
  openings: readonly Edge[];
  doors: readonly Door[];
  buttons: readonly Button[];
  alarm_tiles: readonly AlarmTile[];
  landmarks: readonly Landmark[];
}

export interface Situation {
  pose: Pose;
  open_doors: readonly string[];
  armed_tiles: readonly string[];
  picture_aside: boolean;
  safe_open: boolean;
  trophy_taken: boolean;
}

/** What an instruction points with, until the next one. */
export interface Pointers {
  /** It lies on the floor at this place, and points along the heading. */
  arrow?: Pose | null;
  /** The id of an object. */
  highlight?: string | null;
}

export interface Instruction extends Pointers {
  number: number;
  text: string;
}

export interface Lesson {
  lesson: number;
  of: number;
}

export interface HuntOptions {
  movement: "grid" | "free";
  talk: boolean;
  arrows: boolean;
  highlights: boolean;
  read_aloud: boolean;
}

export interface PlayerView {
  options?: HuntOptions;
  scene: Scene;
  situation: Situation;
  /** The last two, oldest first. */
  instructions: readonly Instruction[];
  lesson: Lesson | null;
}

export type Movement =
  { type: "move"; direction: "forward" | "backward" } | { type: "turn"; direction: "left" | "right" };

/** Free movement: go straight to each point in turn. */
export interface Walk {
  type: "walk";
  heading: number;
  path: readonly Point[];
}

export type HuntCommand =
  | Movement
  | Walk
  | { type: "press"; button: string }
  | { type: "take" }
  | { type: "ask_for_help" }
  | Say
  | { type: "display"; number: number };

export type HuntEvent =
  | { type: "moved"; direction: "forward" | "backward"; pose: Pose }
  | { type: "turned"; direction: "left" | "right"; pose: Pose }
  | { type: "walked"; pose: Pose }
  | { type: "pressed"; button: string; situation: Situation }
  | { type: "taken" }
  | { type: "alarm_sounded"; source: string; pose: Pose }
  | { type: "help_requested" }
  | { type: "said"; text: string; spoken?: boolean; confidence?: number }
  | ({ type: "instructed" } & Instruction)
  | ({ type: "lesson_advanced" } & Lesson);
