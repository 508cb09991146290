/** Tells the browser's other tabs of a withdrawal, so that none goes on showing what has been erased. */

const CHANNEL = "give:withdrawn";

/** A token and a withdrawal key both begin with the participation's id. */
const holder = (token: string) => token.split(".")[0];

export function announceWithdrawal(key: string): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(holder(key));
  channel.close();
}

/** Gives the function that stops listening. */
export function onWithdrawal(token: string, then: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => data === holder(token) && then();
  return () => channel.close();
}
