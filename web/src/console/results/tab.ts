import type { ComponentChildren } from "preact";
import type { StudyDetails } from "../../protocol/console";
import type { Mode } from "../../protocol/generated/study";

export interface TabProps {
  study: StudyDetails;
  mode: Mode;
  /** The control that changes `mode`. */
  modes: ComponentChildren;
}
