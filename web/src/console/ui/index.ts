/** The console's own components, on top of the design system. */

import "../../design";
import "./console.css";

export { Field, Form } from "./forms";
export { Await, Badge, Copyable, Failure, Panel, Tabs } from "./parts";
export { type Column, Table } from "./Table";
