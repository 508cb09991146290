import { render } from "preact";
import "./ui";
import { App } from "./App";

const root = document.getElementById("app");
if (root) render(<App />, root);
