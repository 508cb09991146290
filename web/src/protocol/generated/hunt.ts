// Generated from give_schemas.hunt by `make schemas`. Do not edit.
import type * as questionnaire from "./questionnaire";

export type Tile = readonly [number, number];

export type Side = "north" | "east" | "south" | "west";

export type Colour = "red" | "green" | "blue" | "yellow" | "purple" | "white";

export type LandmarkKind = "chair" | "couch" | "lamp" | "flower" | "table" | "bookshelf" | "clock" | "statue";

export type Slot = "centre" | "left" | "right" | "top" | "bottom" | "top-left" | "top-right" | "bottom-left" | "bottom-right";

export const PICTURE = "picture";

export const SAFE = "safe";

export const TROPHY = "trophy";

export type Movement = "grid" | "free";

export const MAX_WAYPOINTS = 32;

export const MAX_UTTERANCE_CHARS = 200;

/** A position, and a heading in degrees clockwise from north. On the grid both are whole steps. */
export interface Pose {
  x: number;
  y: number;
  heading: number;
}

/** One side of one tile. */
export interface Edge {
  tile: Tile;
  wall: Side;
}

export interface Room {
  id: string;
  name: string;
  tiles: Tile[];
}

export interface Door {
  id: string;
  tile: Tile;
  wall: Side;
}

/** Ids are `b` and a number, so that they tell the player's browser nothing about the wiring. */
export interface Button {
  id: string;
  tile: Tile;
  wall: Side;
  colour: Colour;
  slot: Slot;
}

export interface AlarmTile {
  id: string;
  tile: Tile;
}

/** Furniture. It blocks nothing, and stands against `wall` of its tile. */
export interface Landmark {
  id: string;
  kind: LandmarkKind;
  tile: Tile;
  wall: Side;
}

/** All that can be seen of a world, and nothing of how it works. */
export interface Scene {
  rooms: Room[];
  /** Where the picture hangs, with the safe behind it and the trophy inside. */
  safe: Edge;
  openings: Edge[];
  doors: Door[];
  buttons: Button[];
  alarm_tiles: AlarmTile[];
  landmarks: Landmark[];
}

/** One thing that a button does. `target` is a door, an alarm tile or the picture; `alarm` has none. */
export interface Effect {
  button: string;
  kind: "open" | "close" | "toggle" | "arm" | "disarm" | "move" | "alarm";
  target: string | null;
}

/** The visible part of a game's state. The tuples are sorted. */
export interface Situation {
  pose: Pose;
  open_doors: string[];
  armed_tiles: string[];
  picture_aside: boolean;
  safe_open: boolean;
  trophy_taken: boolean;
}

export interface World {
  name: string;
  scene: Scene;
  start: Situation;
  effects: Effect[];
  /** The buttons that open the safe, in order. */
  code: string[];
  description: string;
}

/** What a study may change about the game. The defaults are the game of the first GIVE. */
export interface HuntOptions {
  /** Whether the player steps from tile to tile, or walks freely. */
  movement: Movement;
  /** The player may type or speak to the system. */
  talk: boolean;
  /** An instruction may carry an arrow on the floor. */
  arrows: boolean;
  /** An instruction may highlight an object. */
  highlights: boolean;
  /** The browser speaks each instruction. */
  read_aloud: boolean;
}

export interface HuntConfig {
  world: World;
  /** The rules give the instructions themselves, and the alarm only warns. */
  tutorial: boolean;
  player_answers: { [key: string]: questionnaire.Answer };
  options: HuntOptions;
}

export interface Move {
  type: "move";
  direction: "forward" | "backward";
}

export interface Turn {
  type: "turn";
  direction: "left" | "right";
}

/** Free movement: go straight to each point of `path` in turn, as far as walls and speed allow. */
export interface Walk {
  type: "walk";
  heading: number;
  /** Empty for a turn on the spot. */
  path?: (readonly [number, number])[];
}

export interface Press {
  type: "press";
  button: string;
}

/** Take the trophy. */
export interface Take {
  type: "take";
}

/** The H key: "I did not understand". */
export interface AskForHelp {
  type: "ask_for_help";
}

/** The player talks to the system, if the option `talk` is on. */
export interface Say {
  type: "say";
  text: string;
  spoken?: boolean;
  /** The speech recogniser's, if it gave one. It implies `spoken`. */
  confidence?: number | null;
}

/** The browser has put this instruction on the screen. */
export interface Display {
  type: "display";
  number: number;
}

export interface Instruct {
  type: "instruct";
  text: string;
  refers_to?: string | null;
  /** An arrow in the middle of this pose's tile, pointing along its heading. */
  arrow?: Pose | null;
  /** The id of an object to mark. */
  highlight?: string | null;
}

export interface Moved {
  type: "moved";
  direction: "forward" | "backward";
  pose: Pose;
}

export interface Turned {
  type: "turned";
  direction: "left" | "right";
  pose: Pose;
}

/** Free movement: where a `Walk` ended. */
export interface Walked {
  type: "walked";
  pose: Pose;
  /** Along the way taken, in tiles. */
  distance?: number;
  /** The tiles entered, in order. Each shares an edge with the one before. */
  tiles?: Tile[];
  /** The change of heading, in degrees clockwise from -180 to 180. */
  turn?: number;
}

/** A press with all that it changed. The player's copy leaves `code_progress` out. */
export interface Pressed {
  type: "pressed";
  button: string;
  situation: Situation;
  /** How many buttons of the code now stand pressed in order. */
  code_progress?: number | null;
}

/** The player took the trophy. */
export interface Taken {
  type: "taken";
}

export interface AlarmSounded {
  type: "alarm_sounded";
  /** The button or the tile. */
  source: string;
  /** Where the player is afterwards. Only the tutorial puts them back. */
  pose: Pose;
}

export interface HelpRequested {
  type: "help_requested";
}

/** What the player typed or spoke, on one line. */
export interface Said {
  type: "said";
  text: string;
  spoken?: boolean;
  confidence?: number | null;
}

/** The player's copy leaves `refers_to` out. */
export interface Instructed {
  type: "instructed";
  /** Counts from 1. */
  number: number;
  text: string;
  refers_to?: string | null;
  arrow?: Pose | null;
  /** Both pointers are as the player is shown them, and last until the next instruction. */
  highlight?: string | null;
}

/** An instruction was shown without one of its pointers. The player is not told. */
export interface PointerRefused {
  type: "pointer_refused";
  /** The instruction's. */
  number: number;
  pointer: "arrow" | "highlight";
  code: "not_allowed" | "off_floor" | "unknown_object";
  reason: string;
}

export interface Displayed {
  type: "displayed";
  number: number;
}

/** Goes to the system once a second and after every action. */
export interface Status {
  type: "status";
  pose: Pose;
  visible: string[];
}

/** The tutorial went on to its next lesson. */
export interface LessonAdvanced {
  type: "lesson_advanced";
  lesson: number;
  of: number;
}

export interface PlayerView {
  scene: Scene;
  situation: Situation;
  /** The last two, oldest first. */
  instructions: Instructed[];
  /** Set in the tutorial only. */
  lesson: LessonAdvanced | null;
  options: HuntOptions;
}

export interface SystemView {
  world: World;
  situation: Situation;
  code_progress: number;
  player_answers: { [key: string]: questionnaire.Answer };
  options: HuntOptions;
}
