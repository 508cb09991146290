import type { TranscriptWords } from "../../transcripts/Exchanges";

export const words: TranscriptWords = { title: "Language learning" };
