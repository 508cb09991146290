/** The treasure hunt's part of the participant's pages. */

import "../../episode/primer.css";
import { Icon } from "../../design";
import type { TaskPages } from "../../episode/task";
import { t } from "../../i18n";
import { Game } from "./Game";
import { webglAvailable } from "./scene";

function Primer() {
  return (
    <ul class="primer">
      <li>
        <Icon name="trophy" />
        <strong>{t("Find the trophy")}</strong>
        <span>{t("It is locked in a hidden safe. Your guide knows the way and writes to you.")}</span>
      </li>
      <li>
        <Icon name="up" />
        <strong>{t("Walk and press")}</strong>
        <span class="for-keyboard">{t("Move with the arrow keys, and click the buttons on the walls.")}</span>
        <span class="for-touch">
          {t("Move with the arrows on the screen, and tap the buttons on the walls.")}
        </span>
      </li>
      <li>
        <Icon name="warning" />
        <strong>{t("Mind the alarm")}</strong>
        <span>{t("Some floor tiles and buttons set it off, and that ends the game.")}</span>
      </li>
    </ul>
  );
}

function Advice() {
  return (
    <>
      <p>
        {t("The game needs 3D graphics (WebGL 2), which this browser has switched off or does not have.")}
      </p>
      <p>
        {t(
          "Open the same link in a recent Chrome, Edge, Firefox or Safari. Or turn on graphics acceleration in this browser's settings and restart it.",
        )}
      </p>
    </>
  );
}

export const pages: TaskPages = { Primer, Episode: Game, device: { suitable: webglAvailable, Advice } };
