// Generated from give_schemas.ownership by `make schemas`. Do not edit.

/** The ids of what an account owns. */
export interface Work {
  studies: string[];
  challenges: string[];
  systems: string[];
  /** The variables of the model keys that those systems use. The operator says who may use each. */
  keys: string[];
}

export interface Transfer {
  to: string;
}
