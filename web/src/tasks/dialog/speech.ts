/** The browser's speech recogniser and voice, where it has them. */

import { useEffect, useRef, useState } from "preact/hooks";
import { language, t } from "../../i18n";

interface Recogniser {
  lang: string;
  interimResults: boolean;
  onresult: ((event: { results: ArrayLike<SpeechRecognitionResult> }) => void) | null;
  onerror: ((event: { error: string }) => void) | null;
  onend: (() => void) | null;
  start(): void;
  stop(): void;
  abort(): void;
}

export interface Heard {
  text: string;
  confidence?: number;
}

const makers = window as unknown as Record<string, (new () => Recogniser) | undefined>;
const Recognition = makers.SpeechRecognition ?? makers.webkitSpeechRecognition;

/** The study's language, in the participant's own accent if their browser names one. */
const spoken = navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

export const canListen = Recognition !== undefined;
export const canSpeak = "speechSynthesis" in window;

const PROBLEMS: Record<string, string> = {
  "not-allowed": t("This page may not use the microphone. Allow it in your browser, or type."),
  "audio-capture": t("No microphone was found. Please type."),
  "no-speech": t("Nothing was heard. Try again, or type."),
  aborted: "",
};

/** While the microphone is on, the voice keeps quiet so as not to be taken for the participant's. */
let microphoneOn = false;

/** Voices fall silent in the middle of a long utterance, so each sentence is one of its own. */
export function speak(text: string): void {
  if (microphoneOn) return;
  for (const sentence of text.match(/[^\n]+?(?:[.!?](?=\s)|[。！？]|$)/gm) ?? []) {
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { lang: spoken }));
  }
}

export function hush(): void {
  if (canSpeak) speechSynthesis.cancel();
}

function heardIn(results: ArrayLike<SpeechRecognitionResult>): Heard {
  const best = Array.from(results).flatMap((result) => result[0] ?? []);
  const confidence = Math.min(1, ...best.map((each) => each.confidence));
  const text = best.map((each) => each.transcript).join("");
  // Recognisers that have no estimate give 0.
  return { text, confidence: confidence > 0 ? Math.round(confidence * 1e4) / 1e4 : undefined };
}

/** Listens for one utterance at a time, and reports it as it grows. */
export function useListening(onHeard: (heard: Heard) => void, onProblem: (problem: string) => void) {
  const current = useRef<Recogniser | null>(null);
  const [listening, setListening] = useState(false);

  function cancel() {
    const recogniser = current.current;
    if (!recogniser) return;
    current.current = recogniser.onresult = recogniser.onerror = recogniser.onend = null;
    recogniser.abort();
    microphoneOn = false;
    setListening(false);
  }

  function toggle() {
    if (current.current || !Recognition) return current.current?.stop();
    hush();
    const recogniser = new Recognition();
    recogniser.lang = spoken;
    recogniser.interimResults = true;
    recogniser.onresult = ({ results }) => onHeard(heardIn(results));
    recogniser.onerror = ({ error }) =>
      onProblem(PROBLEMS[error] ?? t("Speech recognition is not working. Please type."));
    recogniser.onend = cancel;
    current.current = recogniser;
    microphoneOn = true;
    setListening(true);
    recogniser.start();
  }

  useEffect(() => cancel, []);
  return { listening, toggle, cancel };
}
