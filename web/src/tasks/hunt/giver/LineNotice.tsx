import { Button, Notice } from "../../../design";
import { t } from "../../../i18n";
import type { Shift } from "./shift";

/** Says what is wrong with the connection, if anything. */
export function LineNotice({ shift }: { shift: Shift }) {
  if (shift.status === "reconnecting") {
    const kept = shift.game ? ` ${t("What you send is delivered once it is back.")}` : "";
    return <Notice problem>{t("The connection is lost. We keep trying.") + kept}</Notice>;
  }
  if (shift.status !== "replaced") return null;
  return (
    <Notice problem>
      <span class="row">
        {t("This page is open in another tab.")}
        <Button onClick={() => shift.open()}>{t("Continue here")}</Button>
      </span>
    </Notice>
  );
}
