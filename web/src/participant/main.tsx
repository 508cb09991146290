import { render } from "preact";
import { App } from "./App";
import { Withdrawal } from "./pages/Withdrawal";

// The page's address is `s/STUDY`, or `withdraw#KEY`.
const study = location.pathname.split("/").filter(Boolean).at(-1) ?? "";
const root = document.getElementById("app");
const withdrawing = location.pathname === new URL("withdraw", document.baseURI).pathname;
if (root) render(withdrawing ? <Withdrawal secret={location.hash.slice(1)} /> : <App study={study} />, root);
// Another link, opened in the same tab, changes only the key and would not load the page again.
addEventListener("hashchange", () => location.reload());
