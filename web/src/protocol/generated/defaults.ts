// Generated from give_schemas.defaults by `make schemas`. Do not edit.

export const LLM_TASK = "hunt";

export const SERVER_TASK = "dialog";
