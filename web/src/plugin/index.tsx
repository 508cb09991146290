/** The pages of a task that is not built in: its own `page.js`, or the default page. */

import { render } from "preact";
import type { TaskPages } from "../episode/task";
import { t } from "../i18n";
import type { TaskPage } from "../protocol/generated/task_pages";
import type { Mount } from "./client";
import { DefaultPage } from "./DefaultPage";
import { Frame } from "./Frame";

function loadStyle(href: string) {
  return new Promise((onload, onerror) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror });
    document.head.append(link);
  });
}

async function loadScript(url: string): Promise<Mount> {
  const { mount } = await import(/* @vite-ignore */ url);
  if (typeof mount !== "function") throw new Error(`${url} does not export a function "mount"`);
  return mount;
}

export async function loadPlugin(task: string): Promise<TaskPages> {
  const address = new URL(`tasks/${encodeURIComponent(task)}`, document.baseURI).href;
  const response = await fetch(address);
  if (!response.ok) throw new Error((await response.json()).reason);
  const english: TaskPage = await response.json();
  const texts = Object.entries(english.texts).map(([key, text]) => [key, t(text)]);
  const page: TaskPage = { ...english, title: t(english.title), texts: Object.fromEntries(texts) };
  const byDefault: Mount = (root, client) =>
    render(<DefaultPage client={client} forms={page.commands[client.seat] ?? []} />, root);
  const [mount] = await Promise.all([
    page.script ? loadScript(`${address}/page.js`) : byDefault,
    page.style && loadStyle(`${address}/page.css`),
  ]);
  return { Episode: (props) => <Frame {...props} page={page} folder={`${address}/`} mount={mount} /> };
}
