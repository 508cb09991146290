import { useState } from "preact/hooks";
import { Button } from "../../design";

const PAGE_SIZE = 50;

/** A list's query and the buttons that page through it. Other filters start again at the first page. */
export function usePages(filters: Record<string, string>, [back, on] = ["Newer", "Older"]) {
  const key = new URLSearchParams(filters).toString();
  const [place, setPlace] = useState({ key, offset: 0 });
  const offset = place.key === key ? place.offset : 0;
  const turn = (pages: number) => setPlace({ key, offset: offset + pages * PAGE_SIZE });
  const pager = (total: number) =>
    (total > PAGE_SIZE || offset > 0) && (
      <div class="row">
        <Button disabled={!offset} onClick={() => turn(-1)}>
          {back}
        </Button>
        <Button disabled={offset + PAGE_SIZE >= total} onClick={() => turn(1)}>
          {on}
        </Button>
        <span class="soft">{`${(offset + 1).toLocaleString()} to ${Math.min(total, offset + PAGE_SIZE).toLocaleString()} of ${total.toLocaleString()}`}</span>
      </div>
    );
  return { query: `${key}&offset=${offset}&limit=${PAGE_SIZE}`, pager };
}
