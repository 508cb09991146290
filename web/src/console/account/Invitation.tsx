import type { OneTimeLink } from "../../protocol/console";
import { absolute } from "../api";
import { Copyable } from "../ui";
import { when } from "../words";

export interface Invited {
  name: string;
  link: OneTimeLink;
}

export function Invitation({ name, link }: Invited) {
  return (
    <div class="box stack" role="status">
      <Copyable label={`Send this link to ${name}`} text={absolute(link.url)} />
      <p class="help">It lets them choose a password. It works once, until {when(link.expires_at)}.</p>
    </div>
  );
}
