import type { ComponentChildren } from "preact";
import { Message } from "../../design";
import type { Verdict } from "../../episode/outcomes";
import type { Exit } from "../../protocol/pages";

const EXITS: Record<Exit, Verdict> = {
  completed: { icon: "check", title: "Thank you for taking part", text: "Everything is saved." },
  waited_too_long: {
    icon: "clock",
    title: "No place became free",
    text: "We are sorry to have kept you waiting. Thank you for your time.",
  },
  unsuitable_device: {
    icon: "info",
    title: "This browser cannot run the study",
    text: "Thank you for trying. You are welcome to open the same link in another browser.",
  },
  left: {
    icon: "info",
    title: "You have left the study",
    text: "The practice was not finished. Thank you for trying.",
  },
};

export function Final({ exit, children }: { exit: Exit; children: ComponentChildren }) {
  const { text, ...verdict } = EXITS[exit];
  return (
    <Message {...verdict}>
      <p>{text}</p>
      <p class="soft">You can close this page.</p>
      {children}
    </Message>
  );
}
