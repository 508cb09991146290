/** The page's language. The server writes one catalogue into the page, so it is there before any code runs. */

import { type RichValues, Translator, type Values } from "./translator";

const catalogue = globalThis.document?.getElementById("texts")?.textContent;

export const language = globalThis.document?.documentElement.lang || "en";
const translator = new Translator(language, catalogue ? JSON.parse(catalogue) : {});

/** Translates an English text. With `values`, it is an ICU message: `t("Item {at} of {of}", { at, of })`. */
export const t = (source: string, values?: Values) => translator.text(source, values);

/** Translates a message with elements in it: `rich("Press <key>T</key>", { key: (key) => <kbd>{key}</kbd> })`. */
export const rich = (source: string, values: RichValues) => translator.rich(source, values);

/** Translates what a server said in English, such as a refusal or the tutor's words. */
export const fromServer = (english: string) => translator.sentences(english);
