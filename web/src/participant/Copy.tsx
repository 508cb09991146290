import { useState } from "preact/hooks";
import { Button } from "../design";
import { t } from "../i18n";

/** Without HTTPS there is no clipboard API, and the older way copies the selection. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    document.body.append(field);
    field.select();
    const done = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return done;
  }
}

export function Copy({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState<boolean | null>(null);
  return (
    <Button aria-live="polite" onClick={async () => setCopied(await copy(text))}>
      {copied === null ? label : copied ? t("Copied") : t("Please copy it by hand")}
    </Button>
  );
}
