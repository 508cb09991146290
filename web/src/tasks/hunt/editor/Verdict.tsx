import { Notice } from "../../../design";
import type { Checked } from "./drafts";
import { effectInWords } from "./things";

/** Whether the world can be won, and if not, why. */
export function Verdict({ checked, onRetry }: { checked: Checked | undefined; onRetry: () => void }) {
  if (!checked) return <Notice>Checking…</Notice>;
  const { check, failure } = checked;
  if (!check)
    return (
      <Notice problem>
        {failure}{" "}
        <button type="button" class="link" onClick={onRetry}>
          Check again
        </button>
      </Notice>
    );
  if (check.problem)
    return (
      <Notice problem>
        <strong>{check.text ? "No way to win:" : "Mend this first:"}</strong> {check.problem}.
      </Notice>
    );
  return (
    <>
      <Notice>
        <strong>Can be won in {check.plan.reduce((sum, step) => sum + step.actions + 1, 0)} actions.</strong>
      </Notice>
      {check.warnings.map((warning) => (
        <Notice key={warning} problem>
          <strong>Warning:</strong> {warning}.
        </Notice>
      ))}
    </>
  );
}

export function Plan({ checked: { check, world } }: { checked: Checked }) {
  if (!check?.plan.length) return null;
  const purpose = (button: string) => [
    ...world.effects.filter((effect) => effect.button === button).map(effectInWords),
    ...(world.code.includes(button) ? ["code"] : []),
  ];
  return (
    <section>
      <h2>Shortest plan</h2>
      <ol class="world-plan">
        {check.plan.map(({ actions, button }, index) => (
          <li key={index}>
            {button ? `Press ${button}: ${purpose(button).join(", ")}` : "Take the trophy"}{" "}
            {actions > 0 && (
              <span class="help">
                after {actions} {actions > 1 ? "moves" : "move"}
              </span>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
