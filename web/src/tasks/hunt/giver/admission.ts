import { call } from "../../../participant/api";
import { recall, remember } from "../../../storage";

/** The giver's token: the console's from the address, or a recruit's from the server. */
export async function admit(study: string): Promise<string> {
  const query = new URLSearchParams(location.search);
  const member = `giver:${study}`;
  if (location.hash.length > 1) {
    remember(member, location.hash.slice(1), "sessionStorage");
    // The token stays out of the history and of shared screens, if the tab can remember it.
    if (!recall(member, "sessionStorage")) return location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
  }
  const signedIn = !query.has("key") && recall<string>(member, "sessionStorage");
  if (signedIn) return signedIn;

  const recruit = `${member}:${query.get("key")}`;
  const { token } = await call<{ token: string }>(`api/studies/${study}/givers`, null, {
    token: recall<string>(recruit),
    parameters: Object.fromEntries(query),
  });
  remember(recruit, token);
  return token;
}
