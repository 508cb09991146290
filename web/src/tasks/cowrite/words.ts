import type { TranscriptWords } from "../../transcripts/Exchanges";

export const words: TranscriptWords = { title: "Co-writing", item: "story" };
