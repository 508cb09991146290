import { Notice } from "../../design";
import { asSentence, VERDICTS } from "../../episode/outcomes";
import { t } from "../../i18n";
import type { Page } from "../../protocol/pages";

const PARTNER_ERASED = {
  title: t("Your partner is no longer in the study"),
  text: t("Their data has been erased, and with it your game together. You did nothing wrong."),
};

/** Says how the last episode ended, for somebody who reloaded or pressed on before reading it. */
export function LastOutcome({ page: { last_outcome, guide_erased } }: { page: Page }) {
  if (!last_outcome || (last_outcome === "completed" && !guide_erased)) return null;
  const { title, text } = guide_erased ? PARTNER_ERASED : VERDICTS[last_outcome];
  return (
    <Notice>
      <strong>{asSentence(title)}</strong> {text}
    </Notice>
  );
}
