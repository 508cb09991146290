/** The installed tasks, as the server lists them. */

import type { TaskOption } from "../protocol/generated/task_pages";
import { useLoad } from "./api";

export const useTasks = () => useLoad<TaskOption[]>("tasks");

/** Gives a task's title. A task that is no longer installed goes by its name. */
export function useTaskTitles(): (task: string) => string {
  const tasks = useTasks().data;
  return (task) => tasks?.find(({ name }) => name === task)?.title ?? task;
}
