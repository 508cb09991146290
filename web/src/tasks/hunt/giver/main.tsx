import { render } from "preact";
import { App } from "./App";

// The page's address is `g/STUDY`.
const study = location.pathname.split("/").filter(Boolean).at(-1) ?? "";
const root = document.getElementById("app");
if (root) render(<App study={study} />, root);
// Another link, opened in the same tab, changes only the key and would not load the page again.
addEventListener("hashchange", () => location.reload());
