import type { ComponentChildren } from "preact";
import { Notice } from "../../design";
import type { TaskOption } from "../../protocol/generated/task_pages";
import { useTasks } from "../tasks";
import { Await } from "../ui";
import { useEditing } from "./draft";

/** Loads what the server knows about the task of the study being edited. */
export function WithTask({ children }: { children: (task: TaskOption) => ComponentChildren }) {
  const { file } = useEditing();
  return (
    <Await loaded={useTasks()}>
      {(tasks) => {
        const task = tasks.find(({ name }) => name === file.task);
        if (task) return children(task);
        return (
          <Notice problem>
            The task {file.task} is not installed, or cannot be loaded. Ask the operator to run{" "}
            <code>give task list</code>. The study's results are kept.
          </Notice>
        );
      }}
    </Await>
  );
}
