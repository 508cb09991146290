/** The hunt's part of the console's pages about a study. */

import type { Section, StudyParts } from "../../console/editor/parts";
import { GameOptions } from "./study/GameOptions";
import { GiverLinks } from "./study/GiverLinks";
import { Guides } from "./study/Guides";
import { Worlds } from "./study/Worlds";

const SECTIONS: Section[] = [
  { path: "systems", label: "Systems", Content: Guides, keys: ["systems", "givers"] },
  { path: "worlds", label: "Worlds", Content: Worlds, keys: ["worlds"] },
  { path: "options", label: "Game options", Content: GameOptions, keys: ["hunt"] },
];

export const study: Partial<StudyParts> = {
  order: 1,
  templates: [
    {
      name: "hunt",
      title: "Treasure hunt",
      description: "People follow a system's instructions through a 3D world.",
    },
  ],
  sections: () => SECTIONS,
  condition: "one combination of the systems, worlds, variants and factors that vary between people",
  limits: { episode: "The game", tutorial: "The tutorial" },
  bonus: "For a game won.",
  before: "The system sees these answers, except the open-ended ones.",
  repeated: "game",
  material: "World",
  humanSystem: (file) => file.givers?.system,
  RunPanel: ({ study }) =>
    study.file.givers && study.status !== "closed" ? <GiverLinks study={study} /> : null,
};
