import type { StudyDetails } from "../../protocol/console";

export const RESULT_TABS: { path: string; label: string }[] = [];

export function Results(_: { study: StudyDetails; path: string[] }) {
  return null;
}
