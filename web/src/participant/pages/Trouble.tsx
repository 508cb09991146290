import { Button, Message } from "../../design";
import { t } from "../../i18n";

interface Props {
  title?: string;
  reason: string;
  busy?: boolean;
  onRetry?: () => void;
}

export function Trouble({
  title = t("Something went wrong"),
  reason,
  busy,
  onRetry = () => location.reload(),
}: Props) {
  return (
    <Message icon="warning" title={title} problem>
      <p>{reason}</p>
      <Button kind="primary" busy={busy} onClick={onRetry}>
        {t("Try again")}
      </Button>
    </Message>
  );
}
