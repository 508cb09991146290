import "./data.css";
import { Fragment } from "preact";
import { t } from "../i18n";
import { inWords } from "../inWords";

const isPlain = (value: unknown) => typeof value !== "object" || value === null;

/** Shows any JSON as labelled text. */
export function Data({ value }: { value: unknown }) {
  if (typeof value === "boolean") return <span>{value ? t("Yes") : t("No")}</span>;
  if (value === null || value === undefined || value === "") return <span class="soft">–</span>;
  if (isPlain(value)) {
    return (
      <span class="prose" dir="auto">
        {String(value)}
      </span>
    );
  }
  if (Array.isArray(value)) {
    if (value.length === 0) return <Data value={null} />;
    return (
      <ul class={value.every(isPlain) ? "data-list data-inline" : "data-list"}>
        {value.map((each, index) => (
          <li key={index}>
            <Data value={each} />
          </li>
        ))}
      </ul>
    );
  }
  return (
    <dl class="data">
      {Object.entries(value).map(([name, each]) => (
        <Fragment key={name}>
          <dt>{t(inWords(name))}</dt>
          <dd>
            <Data value={each} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
