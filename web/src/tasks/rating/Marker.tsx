import { useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../../design";
import { t } from "../../i18n";
import { type ErrorSpan, MAX_SPANS, type Severity } from "../../protocol/generated/rating";
import { slice, unitsOf } from "./units";

interface Props {
  id: string;
  text: string;
  categories: string[];
  severities: Severity[];
  /** Null until the rater has marked an error, or said that there is none. */
  spans: ErrorSpan[] | null;
  onChange: (spans: ErrorSpan[] | null) => void;
}

export function describe(span: ErrorSpan, text: string): string {
  const words = span.start < span.end ? `“\u2068${slice(text, span)}\u2069”` : t("Something is missing");
  return [words, span.category && t(span.category), t(span.severity)].filter(Boolean).join(" · ");
}

/** Marks errors in a text. Tapping, dragging and the arrow keys all select whole words or characters. */
export function Marker({ id, text, categories, severities, spans, onChange }: Props) {
  const [fine, setFine] = useState(false);
  const units = useMemo(() => unitsOf(text, fine ? "grapheme" : "word"), [text, fine]);
  const [range, setRange] = useState<[anchor: number, head: number] | "missing" | null>(null);
  const [category, setCategory] = useState(categories[0] ?? "");
  const area = useRef<HTMLDivElement>(null);
  const pressed = useRef<number | null>(null);
  const ends = Array.isArray(range) ? range : null;
  const [first, last] = ends ? [Math.min(...ends), Math.max(...ends)] : [-1, -1];
  const length = units.at(-1)?.end ?? 0;
  const chosen = { start: units[first]?.start ?? length, end: units[last]?.end ?? length };
  const marked = spans ?? [];
  const ready = range !== null && marked.length < MAX_SPANS;

  function mark(severity: Severity | undefined) {
    if (!ready || !severity) return;
    onChange([...marked, { ...chosen, severity, ...(category && { category }) }]);
    pressed.current = last < 0 ? null : last;
    setRange(null);
    area.current?.focus();
  }

  function unitAt({ target }: Event): number | null {
    const at = (target as HTMLElement).dataset.unit;
    return at === undefined ? null : Number(at);
  }

  /** A second tap extends a selection of one unit. A third begins anew. */
  function tap(event: MouseEvent) {
    const at = unitAt(event);
    if (at === null) return;
    if (ends && first === last) setRange(at === first ? null : [first, at]);
    else setRange([at, at]);
  }

  function drag(event: PointerEvent) {
    const at = unitAt(event);
    const from = pressed.current;
    if (event.pointerType === "mouse" && event.buttons === 1 && at !== null && from !== null && at !== from)
      setRange([from, at]);
  }

  function press(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const forward = area.current?.matches(":dir(rtl)") ? "ArrowLeft" : "ArrowRight";
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      const step = event.key === forward ? 1 : -1;
      let at = (ends?.[1] ?? pressed.current ?? (step > 0 ? -1 : units.length)) + step;
      while (!fine && units[at]?.text.trim() === "") at += step;
      if (units[at]) setRange([event.shiftKey && ends ? ends[0] : at, at]);
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const step = event.key === "ArrowDown" ? 1 : -1;
      setCategory(categories.at((categories.indexOf(category) + step) % categories.length) ?? "");
    } else if (event.key === "0") {
      if (marked.length === 0) onChange([]);
    } else if (/^[1-9]$/.test(event.key)) mark(severities[Number(event.key) - 1]);
    else if (event.key === "Backspace") onChange(marked.length > 1 ? marked.slice(0, -1) : null);
    else if (event.key === "Escape") setRange(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function look({ start, end }: { start: number; end: number }, at: number): string {
    const over = marked.filter((span) => span.start < end && start < span.end);
    const serious = over.some(({ severity }) => severity === "major" || severity === "critical");
    return `${over.length ? (serious ? "major" : "minor") : ""} ${first <= at && at <= last ? "chosen" : ""}`;
  }

  return (
    <div class="rating-marker">
      <p class="soft">
        {t("Select the first and the last word of an error, and then say how serious it is.")}
      </p>
      <div
        ref={area}
        class="rating-passage rating-text"
        dir="auto"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys select in it
        tabIndex={0}
        aria-label={text}
        aria-describedby={`keys-${id}`}
        onClick={tap}
        onKeyDown={press}
        onPointerDown={(event) => {
          pressed.current = unitAt(event);
        }}
        onPointerMove={drag}
      >
        {units.map((unit, at) => (
          <span key={unit.start} data-unit={at} class={look(unit, at)}>
            {unit.text}
          </span>
        ))}
      </div>
      <p class="rating-selection" aria-live="polite" dir="auto">
        {ends && slice(text, chosen)}
      </p>
      <div class="row">
        {categories.length > 1 && (
          <select
            aria-label={t("Kind of error")}
            value={category}
            onChange={(event) => setCategory(event.currentTarget.value)}
          >
            {categories.map((each) => (
              <option key={each} value={each}>
                {t(each)}
              </option>
            ))}
          </select>
        )}
        {severities.map((severity) => (
          <Button key={severity} disabled={!ready} onClick={() => mark(severity)}>
            {t("Mark as {severity}", { severity: t(severity) })}
          </Button>
        ))}
      </div>
      <div class="row soft">
        <label>
          <input
            type="checkbox"
            checked={range === "missing"}
            onChange={() => setRange(range === "missing" ? null : "missing")}
          />{" "}
          {t("Something is missing")}
        </label>
        <label>
          <input
            type="checkbox"
            checked={fine}
            onChange={() => {
              setFine(!fine);
              setRange(null);
              pressed.current = null;
            }}
          />{" "}
          {t("Select single characters")}
        </label>
      </div>
      {marked.map((span, index) => (
        <div key={index} class="rating-span">
          <span>{describe(span, text)}</span>
          <Button
            kind="quiet"
            onClick={() => onChange(marked.length > 1 ? marked.filter((s) => s !== span) : null)}
          >
            {t("Remove")}
          </Button>
        </div>
      ))}
      {marked.length === 0 && (
        <label class="option">
          <input type="checkbox" checked={spans !== null} onChange={() => onChange(spans ? null : [])} />
          <span>{t("There are no errors")}</span>
        </label>
      )}
      <p class="soft rating-keys" id={`keys-${id}`}>
        {t(
          "Keys in the text: ← → select, Shift extends, ↑ ↓ kind of error, 1 or 2 marks, 0 no errors, Backspace undoes.",
        )}
      </p>
    </div>
  );
}
