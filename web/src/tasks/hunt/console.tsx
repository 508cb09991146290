/** The hunt's own tab in the console. The editor and its 3D view load only when it is opened. */

import { useEffect, useState } from "preact/hooks";
import type { Area } from "../../console/areas";
import { Loading, Notice } from "../../design";

const Page: Area["Page"] = (props) => {
  const [found, setFound] = useState<{ Worlds: Area["Page"] } | null>();
  useEffect(() => void import("./editor/Worlds").then(setFound, () => setFound(null)), []);
  if (found === null) return <Notice problem>The world editor could not be loaded. Reload the page.</Notice>;
  return found ? <found.Worlds {...props} /> : <Loading />;
};

export const area: Area = { path: "worlds", label: "World editor", Page };
