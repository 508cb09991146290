import type { ComponentProps } from "preact";

type Props = ComponentProps<"button"> & {
  kind?: "plain" | "primary" | "danger" | "quiet";
  /** Its action is under way. Unlike a disabled button, it keeps the focus. */
  busy?: boolean;
};

export function Button({ kind = "plain", busy = false, onClick, ...rest }: Props) {
  return (
    <button
      type="button"
      {...rest}
      class={`button button-${kind} ${rest.class ?? ""}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    />
  );
}
