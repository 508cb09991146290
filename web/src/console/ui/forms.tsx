import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Button } from "../../design";
import { useAction } from "../api";
import { Failure } from "./parts";

export interface Control {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean | undefined;
}

interface FieldProps {
  label: string;
  help?: ComponentChildren;
  error?: string | undefined;
  children: (control: Control) => ComponentChildren;
}

/** A control with its label, its help and its error. */
export function Field({ label, help, error, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-about`, "aria-invalid": error ? true : undefined })}
      <div id={`${id}-about`}>
        {error && <p class="field-error">{error}</p>}
        {help && <p class="help">{help}</p>}
      </div>
    </div>
  );
}

interface FormProps {
  submit: string;
  /** Gets each named control's text. The form is emptied once this has succeeded. */
  onSubmit: (value: (name: string) => string) => Promise<unknown>;
  inline?: boolean;
  children: ComponentChildren;
}

export function Form({ submit, onSubmit, inline = false, children }: FormProps) {
  const action = useAction();
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const data = new FormData(form);
        action.run(() => onSubmit((name) => String(data.get(name) ?? "")).then(() => form.reset()));
      }}
    >
      <div class={inline ? "row inline-form" : "stack"}>
        {children}
        <div>
          <Button type="submit" kind={inline ? "plain" : "primary"} busy={action.busy}>
            {submit}
          </Button>
        </div>
      </div>
      <Failure problem={action.problem} />
    </form>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: Partial<Record<T, string>>;
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  return (
    <Field label={label}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
          {Object.entries<string | undefined>(options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Tick({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange: (on: boolean) => void;
}) {
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
