/** What a chat's page sends and is sent. */

import type { Finish, Replied, Said, Say } from "../../protocol/generated/dialog";

export { MAX_TEXT_CHARS as MAX_UTTERANCE_CHARS } from "../../protocol/generated/base";
export * from "../../protocol/generated/dialog";

export type DialogCommand = Say | Finish;
export type DialogEvent = Said | Replied;
