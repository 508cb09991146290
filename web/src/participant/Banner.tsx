import { Button } from "../design";
import { t } from "../i18n";
import type { Page } from "../protocol/pages";
import type { Participation } from "./participation";

/** Says on every page that this is not the real thing. */
export function Banner({
  page,
  participation: { reply, startAgain },
}: {
  page: Page;
  participation: Participation;
}) {
  if (page.mode === "live") return null;
  const preview = page.mode === "preview";
  return (
    <aside class="trial-banner" aria-label={preview ? t("Preview") : t("Pilot")}>
      <span>
        <strong>{preview ? t("Preview") : t("Pilot")}</strong>
        <span class="trial-remark">{t(": nothing here counts in the results.")}</span>
      </span>
      {preview && page.page === "episode" && page.tutorial && (
        <Button kind="quiet" onClick={() => reply({ skip: true })}>
          {t("Skip the practice")}
        </Button>
      )}
      {preview && (
        <Button kind="quiet" onClick={startAgain}>
          {t("Restart")}
        </Button>
      )}
    </aside>
  );
}
