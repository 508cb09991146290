// Generated from give_schemas.world_editor by `make schemas`. Do not edit.
import type * as hunt from "./hunt";

export interface WorldDraft {
  world: hunt.World;
  /** The file that was opened. Its comments and its unchanged lines are kept. */
  source: string;
}

/** A walk, and the press at its end. */
export interface PlanStep {
  /** The steps and turns before the press. */
  actions: number;
  /** None for taking the trophy. */
  button: string | null;
}

export interface WorldCheck {
  /** The world file. None if the draft has a mistake that no file may have. */
  text: string | null;
  /** The mistake, or why the world has no plan. */
  problem: string | null;
  plan: PlanStep[];
  /** The tiles that the plan passes. */
  route: hunt.Pose[];
  warnings: string[];
}

export interface TrialPress {
  /** The world file. */
  text: string;
  situation: hunt.Situation;
  code_progress: number;
  button: string;
}

export interface TrialState {
  situation: hunt.Situation;
  code_progress: number;
  /** The button or the tile that has sounded the alarm. */
  alarm: string | null;
}
