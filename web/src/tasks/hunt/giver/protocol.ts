/** The frames of a human giver's socket, with the hunt's types in place of their raw JSON. */

import type { Shown, ToBrowser, With } from "../../../protocol/episode";
import type { Do, Snapshot } from "../../../protocol/generated/browser";
import type * as giver from "../../../protocol/generated/giver";
import type { HuntEvent, Instruct, SystemView } from "../protocol";

export { MAX_TEXT_CHARS as MAX_INSTRUCTION_CHARS } from "../../../protocol/generated/base";
export type { Standing, Step } from "../../../protocol/generated/giver";
export type { Instruct };

export type Opening = With<giver.Opening, { view: SystemView; conversation: Shown<HuntEvent>[] }>;
export type Choice = giver.Consent | giver.Ready | giver.Rest | giver.Finish;
export type FromGiver = giver.Enter | Choice | With<Do, { command: Instruct }>;
export type ToGiver =
  giver.Standing | Opening | giver.Plan | Exclude<ToBrowser<never, HuntEvent>, Pick<Snapshot, "type">>;
