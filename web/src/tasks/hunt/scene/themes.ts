/**
 * How rooms look. Neighbours differ in pattern as well as colour, no floor is red like an alarm tile, and no wall
 * is as vivid as a button. A wall is painted 100 by 150 and a floor tile 100 by 100.
 */

import { beyond } from "./compass";
import { bevel, blend, disc, grain, type Pen, rect, seeded, shape } from "./paint";
import type { Plan } from "./plan";

export interface Theme {
  wall(pen: Pen): void;
  floor(pen: Pen): void;
}

/** Rows of blocks, each shifted by half a block. They repeat from tile to tile. */
function courses(pen: Pen, colours: string[], w: number, h: number, height: number, joint: number) {
  const random = seeded(colours.length + h);
  for (let row = 0; row * h < height; row++) {
    const picks = Array.from({ length: 100 / w }, () => colours[Math.floor(random() * colours.length)]);
    for (let column = 0; column <= picks.length; column++) {
      const [x, y] = [(column - (row % 2) / 2) * w + joint / 2, row * h + joint / 2];
      rect(pen, picks[column % picks.length] ?? "", x, y, w - joint, h - joint);
      bevel(pen, x, y, w - joint, h - joint, 0.35);
    }
  }
}

function masonry(mortar: string, colours: string[], w: number, h: number, trim: string) {
  return (pen: Pen) => {
    rect(pen, mortar, 0, 0, 100, 150);
    courses(pen, colours, w, h, 150, 0.7);
    grain(pen, [0, 0, 100, 150], [2.2, 1], 3500);
    mouldings(pen, trim);
  };
}

/** Paper with a motif every 12.5 units, above wooden panels. */
function papered(paper: string, wood: string, motif: (pen: Pen) => void) {
  return (pen: Pen) => {
    rect(pen, paper, 0, 0, 100, 150);
    for (let row = 0; row < 10; row++) {
      for (let column = 0; column <= 8; column++) {
        pen.save();
        pen.translate((column + (row % 2) / 2) * 12.5, row * 12.5);
        motif(pen);
        pen.restore();
      }
    }
    grain(pen, [0, 0, 100, 108], [0.3, 3], 1500);
    rect(pen, wood, 0, 108, 100, 42);
    grain(pen, [0, 108, 100, 42], [0.4, 22], 160);
    for (const x of [4, 54]) {
      bevel(pen, x, 116, 42, 22, -0.8);
      bevel(pen, x + 3, 119, 36, 16, 0.6);
    }
    rail(pen, wood, 107, 4);
    mouldings(pen, wood);
  };
}

function rail(pen: Pen, colour: string, y: number, height: number) {
  const shadow = blend(pen.createLinearGradient(0, y + height, 0, y + height + 2.5), "#0005", "#0000");
  rect(pen, shadow, 0, y + height, 100, 2.5);
  rect(pen, colour, 0, y, 100, height);
  const relief = blend(pen.createLinearGradient(0, y, 0, y + height), "#fff5", "#fff0", "#0001", "#0004");
  rect(pen, relief, 0, y, 100, height);
}

function mouldings(pen: Pen, skirting: string) {
  rail(pen, "#efe7d6", 4, 3);
  rail(pen, "#efe7d6", 0, 4);
  rail(pen, skirting, 142, 8);
}

function planks(colours: string[]) {
  return (pen: Pen) => {
    rect(pen, "#33241a", 0, 0, 100, 100);
    courses(pen, colours, 100, 12.5, 100, 0.4);
    grain(pen, [0, 0, 100, 100], [35, 0.5], 1100);
  };
}

/** Four by four squares in two colours. `marks` gives each its grain. */
function chequers(even: string, odd: string, marks: (dark: boolean) => [number, number]) {
  return (pen: Pen) => {
    for (let n = 0; n < 16; n++) {
      const [x, y] = [(n % 4) * 25, (n >> 2) * 25];
      const dark = (n + (n >> 2)) % 2 === 1;
      rect(pen, dark ? odd : even, x, y, 25, 25);
      grain(pen, [x, y, 25, 25], marks(dark), 120);
      bevel(pen, x, y, 25, 25, 0.3);
    }
  };
}

function flagstones(colour: string, inlay: string) {
  return (pen: Pen) => {
    rect(pen, colour, 0, 0, 100, 100);
    for (let n = 0; n < 4; n++) bevel(pen, (n % 2) * 50, (n >> 1) * 50, 50, 50, 0.5);
    shape(pen, inlay, "M50 39 61 50 50 61 39 50z");
    grain(pen, [0, 0, 100, 100], [2, 1.6], 3500);
  };
}

function carpet(pen: Pen) {
  rect(pen, "#4b5f78", 0, 0, 100, 100);
  shape(pen, "#5d7490", "M50 8 92 50 50 92 8 50z");
  shape(pen, "#4b5f78", "M50 18 82 50 50 82 18 50z");
  shape(pen, "#a79d80", "M50 40 53 47 60 50 53 53 50 60 47 53 40 50 47 47z");
  grain(pen, [0, 0, 100, 100], [1, 1], 6000);
}

const THEMES: Theme[] = [
  {
    wall: papered("#7fa08c", "#e6dfcc", (pen) =>
      shape(pen, "#a3bda6", "M0-4.5Q3.6 0 0 4.5Q-3.6 0 0-4.5M0 5Q1 2 4 2Q3 5 0 5Q-1 2-4 2Q-3 5 0 5"),
    ),
    floor: planks(["#b98a58", "#ad7d4d", "#c39664", "#a67647"]),
  },
  {
    wall: papered("#d3b378", "#6b452b", (pen) => {
      for (const x of [-7.85, -1.6]) rect(pen, "#dfc590", x, 0, 3.2, 12.6);
    }),
    floor: carpet,
  },
  {
    wall: papered("#6f8fae", "#34475e", (pen) => shape(pen, "#86a4c0", "M0-6 3.5 0 0 6-3.5 0z")),
    floor: chequers("#ddd7c9", "#8e9299", () => [3, 1.5]),
  },
  {
    wall: masonry("#b9ab98", ["#a8694e", "#9c5e46", "#b4785a", "#a26f57", "#93583f"], 20, 7.5, "#4d4038"),
    floor: flagstones("#9d9a92", "#5f6266"),
  },
  {
    wall: papered("#a08aa8", "#4a3a4f", (pen) => {
      disc(pen, "#c1afc4", 0, 0, 2.6);
      disc(pen, "#a08aa8", 0, 0, 1.6);
    }),
    floor: chequers("#c9a877", "#b08d5c", (dark) => (dark ? [22, 0.6] : [0.6, 22])),
  },
  {
    wall: masonry("#77756e", ["#b3afa2", "#a7a498", "#bdb8a9", "#9f9d94"], 50, 18.75, "#5d5b57"),
    floor: planks(["#6e4e37", "#634530", "#78573d"]),
  },
];

/** A theme for each room: the least used of those that no room leading into it has. */
export function chooseThemes(plan: Plan): Theme[] {
  const { rooms, doors, openings } = plan.scene;
  const links = [...doors, ...openings].map((edge) => [plan.roomAt(edge.tile), plan.roomAt(beyond(edge))]);
  const chosen: Theme[] = [];
  for (const room of rooms.keys()) {
    const neighbours = links.filter((link) => link.includes(room)).flat();
    const cost = (theme: Theme) =>
      chosen.reduce(
        (sum, used, other) => sum + (used !== theme ? 0 : neighbours.includes(other) ? 1000 : 1),
        0,
      );
    chosen.push(THEMES.reduce((best, theme) => (cost(theme) < cost(best) ? theme : best)));
  }
  return chosen;
}
