import "./talk.css";
import { useEffect, useState } from "preact/hooks";
import { Button, Icon } from "../../../design";
import { t } from "../../../i18n";
import { recall, remember } from "../../../storage";
import { canSpeak, hush, speak } from "../../dialog/speech";
import { leaveFocus } from "../Controls";
import { wordsOf } from "../Instructions";
import type { Session } from "../session";

/** Reads each instruction aloud unless muted. A new one cuts off the old, which may no longer be true. */
export function Voice({ session }: { session: Session }) {
  const [on, setOn] = useState(() => recall("voice") !== false);
  const latest = session.instructions.at(-1);
  const over = session.status === "ended" || session.status === "replaced";
  useEffect(() => {
    if (canSpeak && on && latest && !over) speak(wordsOf(latest, session));
    return hush;
  }, [on, latest?.number, over]);
  function toggle() {
    remember("voice", !on);
    setOn(!on);
  }
  return canSpeak ? (
    <Button
      kind="quiet"
      class="voice"
      aria-label={t("Voice")}
      aria-pressed={on}
      onMouseDown={leaveFocus}
      onClick={toggle}
    >
      <Icon name={on ? "voice-on" : "voice-off"} />
      <span class="when-roomy">{t("Voice")}</span>
    </Button>
  ) : null;
}
