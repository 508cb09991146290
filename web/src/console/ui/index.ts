/** The console's own components, on top of the design system. */

import "../../design";
import "./console.css";

export { Download, ReportLinks } from "./Download";
export { Facts } from "./Facts";
export { Choice, Field, Form, Tick } from "./forms";
export { usePages } from "./paging";
export { Await, Badge, Copyable, Failure, Panel, Tabs } from "./parts";
export { type Column, Table } from "./Table";
