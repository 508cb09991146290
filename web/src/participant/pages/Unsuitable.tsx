import type { ComponentChildren } from "preact";
import { Button, Message, Notice } from "../../design";
import type { TaskPages } from "../../episode/task";
import { t } from "../../i18n";
import type { Device } from "../../protocol/pages";
import type { Participation } from "../participation";

export interface Entry {
  device: Device;
  participation: Participation;
}

/** What is wrong with this device, if anything. */
export function adviceFor({ device: task }: TaskPages, study?: Device): ComponentChildren {
  if (task && !task.suitable()) return <task.Advice />;
  if (study && screen.width < study.min_width) {
    return (
      <p>
        {t(
          "The study needs a screen that is {needed} pixels wide, and this one has {width}. Turn your device sideways, or open the same link on a larger one.",
          { needed: study.min_width, width: screen.width },
        )}
      </p>
    );
  }
  if (study && !study.allow_touch_only && !matchMedia("(any-pointer: fine)").matches) {
    return <p>{t("The study needs a mouse or a trackpad. Please open the same link on a computer.")}</p>;
  }
  return null;
}

export function Unsuitable({ entry, children }: { entry?: Entry; children: ComponentChildren }) {
  const participation = entry?.participation;
  return (
    <Message icon="warning" title={t("This browser cannot run the study")} problem>
      {children}
      {participation?.failure && <Notice problem>{participation.failure.message}</Notice>}
      <div class="row">
        <Button kind="primary" onClick={() => location.reload()}>
          {t("Check again")}
        </Button>
        {participation && (
          <Button
            busy={participation.busy}
            onClick={() => participation.reply({ leave: "unsuitable_device" })}
          >
            {t("Leave the study")}
          </Button>
        )}
      </div>
    </Message>
  );
}
