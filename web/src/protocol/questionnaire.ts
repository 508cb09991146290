/** Mirrors `give_schemas.questionnaire`. */

export type Answer = string | number | string[] | null;
export type Answers = Record<string, Answer>;

export type Item = { id: string; text: string; required: boolean } & (
  | { kind: "likert"; labels: string[] }
  | { kind: "slider"; min: number; max: number; step: number; min_label: string; max_label: string }
  | { kind: "single"; choices: string[] }
  | { kind: "multiple"; choices: string[] }
  | { kind: "text"; max_length: number }
  | { kind: "ab"; allow_tie: boolean }
);

export interface Questionnaire {
  id: string;
  title: string;
  introduction: string;
  items: Item[];
}
