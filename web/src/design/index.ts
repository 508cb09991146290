/** The design system that every page shares. Importing it brings in its styles and its guard against held keys. */

import "./tokens.css";
import "./base.css";
import "./components.css";
import "./held-keys";

export { Button } from "./Button";
export { Confirm } from "./Confirm";
export { Loading, Message, Notice, Progress, Spinner } from "./feedback";
export { Icon, type IconName } from "./Icon";
export { Heading, Paragraphs, Shell } from "./layout";
export { Countdown } from "./time";
