/** The types of `give_schemas.ownership`. */

export interface Work {
  studies: string[];
  challenges: string[];
  systems: string[];
  /** The variables of the model keys that those systems use. */
  keys: string[];
}
