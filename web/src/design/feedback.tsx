import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { Icon, type IconName } from "./Icon";
import { Heading } from "./layout";

export function Spinner() {
  return <span class="spinner" aria-hidden="true" />;
}

export function Loading({ label = t("Loading…") }: { label?: string }) {
  return (
    <p class="loading row" role="status">
      <Spinner />
      {label}
    </p>
  );
}

/** A remark within a page. */
export function Notice({ problem = false, children }: { problem?: boolean; children: ComponentChildren }) {
  return (
    <div class={problem ? "notice notice-problem" : "notice"} role={problem ? "alert" : "status"}>
      <Icon name={problem ? "warning" : "info"} />
      <div>{children}</div>
    </div>
  );
}

interface MessageProps {
  icon: IconName;
  title: string;
  problem?: boolean;
  children?: ComponentChildren;
}

/** A state that fills its page: finished, empty, waiting or failed. */
export function Message({ icon, title, problem = false, children }: MessageProps) {
  return (
    <div class={problem ? "message message-problem stack" : "message stack"}>
      <span class="message-mark">
        <Icon name={icon} />
      </span>
      <Heading>{title}</Heading>
      {children}
    </div>
  );
}

/** "Step 2 of 5", with a bar. */
export function Progress({ noun, at, of }: { noun: string; at: number; of: number }) {
  return (
    <span class="progress soft">
      {t("{noun} {at} of {of}", { noun, at, of })}
      <span class="progress-track">
        <span class="progress-fill" style={{ width: `${(100 * at) / of}%` }} />
      </span>
    </span>
  );
}
