import type { TranscriptWords } from "../../transcripts/Exchanges";

export const words: TranscriptWords = { title: "Entailment", item: "pair" };
