import "./lines.css";
import { t } from "../../i18n";
import type { Line } from "./protocol";

export interface Remarked extends Line {
  remark?: string;
}

interface Props {
  lines: readonly Remarked[];
  /** What to call each role. */
  names: Record<Line["role"], string>;
}

/** A conversation. A silent opening is left out, and a silent reply is said to be one. */
export function Lines({ lines, names }: Props) {
  return (
    <ol class="lines">
      {lines.map(
        ({ role, text, remark }, index) =>
          (text || index > 0) && (
            <li key={index} class={`line line-${role}`}>
              <span class="line-name">{remark ? `${names[role]} · ${remark}` : names[role]}</span>
              <p dir="auto">{text || <em>{t("No reply")}</em>}</p>
            </li>
          ),
      )}
    </ol>
  );
}
