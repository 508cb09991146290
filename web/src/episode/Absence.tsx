import "./episode.css";
import { useEffect, useState } from "preact/hooks";
import { Icon, Loading } from "../design";
import { t } from "../i18n";

const BACK_MS = 4_000;
const SLOW_START_MS = 5_000;

interface Props {
  away: boolean;
  /** The page's name for the other side, such as "Your guide". */
  who: string;
  /** What the reader can do meanwhile, and what happens if the other side stays away. */
  advice?: string;
}

const WAIT = t("Please wait. If they stay away, this part ends by itself, through no fault of yours.");

/** Says that the other side of an episode is away, and then for a moment that it is back. */
export function Absence({ away, who, advice = WAIT }: Props) {
  const [missed, setMissed] = useState(false);
  useEffect(() => {
    if (away) return setMissed(true);
    const timer = setTimeout(() => setMissed(false), BACK_MS);
    return () => clearTimeout(timer);
  }, [away]);
  // The live region is always there: screen readers miss one that arrives with its text.
  return (
    <div class="absence" aria-live="polite" aria-atomic="true">
      {(away || missed) && (
        <p class="notice">
          <Icon name={away ? "clock" : "check"} />
          <span>
            <strong>{away ? t("{who} is not connected.", { who }) : t("{who} is back.", { who })}</strong>{" "}
            {away && advice}
          </span>
        </p>
      )}
    </div>
  );
}

/** The wait for an episode's first view, which comes once both sides are there. A long one is explained. */
export function Starting({ label, who }: { label: string; who: string }) {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_START_MS);
    return () => clearTimeout(timer);
  }, []);
  return <Loading label={slow ? `${t("{who} has not arrived yet.", { who })} ${WAIT}` : label} />;
}
