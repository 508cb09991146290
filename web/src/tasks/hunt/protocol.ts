/** What a player's page sends and is sent. East is +x and north is +y. */

import type * as hunt from "../../protocol/generated/hunt";

export * from "../../protocol/generated/hunt";

export type Point = NonNullable<hunt.Walk["path"]>[number];
/** What an instruction points with, until the next one. */
export type Pointers = Pick<hunt.Instructed, "arrow" | "highlight">;
export type Instruction = Omit<hunt.Instructed, "type">;
export type Lesson = Omit<hunt.LessonAdvanced, "type">;
export type Movement = hunt.Move | hunt.Turn;

export type HuntCommand =
  Movement | hunt.Walk | hunt.Press | hunt.Take | hunt.AskForHelp | hunt.Say | hunt.Display;

export type HuntEvent =
  | hunt.Moved
  | hunt.Turned
  | hunt.Walked
  | hunt.Pressed
  | hunt.Taken
  | hunt.AlarmSounded
  | hunt.HelpRequested
  | hunt.Said
  | hunt.Instructed
  | hunt.LessonAdvanced;
