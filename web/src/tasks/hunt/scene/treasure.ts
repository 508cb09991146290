/** The picture, the safe behind it and the trophy inside. Each is centred on its own origin. */

import { BoxGeometry, Group, Mesh, MeshBasicMaterial, PlaneGeometry, TorusGeometry } from "three";
import { PICTURE_BOX, SAFE_BOX } from "./dimensions";
import { blend, disc, grain, type Pen, paint, rect, shape } from "./paint";
import { Solids } from "./solids";

const [GOLD, STEEL] = ["#f2b92c", "#8b96a3"];

function panel(width: number, height: number, z: number, draw: (pen: Pen) => void): Mesh {
  const material = new MeshBasicMaterial({ map: paint(256, 256, 100, draw) });
  return new Mesh(new PlaneGeometry(width, height).translate(0, 0, z), material);
}

function surround(colour: string, box: { width: number; height: number; depth: number }, bar: number): Mesh {
  const { width, height, depth } = box;
  const solids = new Solids();
  for (const side of [-1, 1]) {
    solids.box(colour, [bar, height, depth], [(side * (width - bar)) / 2, -height / 2, depth / 2], 0.008);
    solids.box(colour, [width, bar, depth], [0, (side * (height - bar) - bar) / 2, depth / 2], 0.008);
  }
  return solids.mesh();
}

function paintLandscape(pen: Pen) {
  rect(pen, blend(pen.createLinearGradient(0, 0, 0, 65), "#4f86bd", "#a9cbe0", "#fbd9a0"), 0, 0, 100, 100);
  disc(pen, "#fff3c466", 74, 28, 13);
  disc(pen, "#fff3c4", 74, 28, 8);
  shape(pen, "#66739b", "M0 60 30 24 48 48 60 38 100 64V70H0z");
  shape(pen, "#f5f4f8", "M30 24 39 36 33 34 29 39 26 34 20 36z");
  rect(pen, blend(pen.createLinearGradient(0, 64, 0, 100), "#9cc6d6", "#35688f"), 0, 64, 100, 36);
  shape(pen, "#5b8f4c", "M0 62Q30 60 52 74Q30 84 44 100H0z");
  shape(pen, "#27553a", "M16 50 24 70H20L27 84H18V90H14V84H5L12 70H8z");
  shape(pen, "#fffaf0", "M74 66V80H64zM76 70 83 80H76z");
  shape(pen, "#6b3a22", "M63 82H85L81 86H67z");
  grain(pen, [0, 0, 100, 100], [5, 1], 700);
}

export function buildPicture(): Group {
  const { width, height, depth } = PICTURE_BOX;
  const canvas = panel(width - 0.06, height - 0.06, depth - 0.004, paintLandscape);
  return new Group().add(surround("#cf9f3f", PICTURE_BOX, 0.04), canvas);
}

/** The safe is shallow, as walls have no thickness. Its depth is painted. */
function paintInterior(pen: Pen) {
  rect(pen, "#20242c", 0, 0, 100, 100);
  shape(pen, "#111318", "M0 0H100L84 14H16z");
  shape(pen, "#3b414d", "M0 100H100L84 84H16z");
  rect(pen, blend(pen.createRadialGradient(50, 48, 4, 50, 48, 48), "#6b5a48", "#191b22"), 16, 14, 68, 70);
}

export function buildSafe(): { body: Group; door: Group; wheel: Mesh } {
  const { width, height, depth } = SAFE_BOX;
  const body = new Group().add(
    surround("#525b66", SAFE_BOX, 0.028),
    panel(width - 0.04, height - 0.04, 0.006, paintInterior),
  );
  const plate = new Solids().box(
    STEEL,
    [width - 0.05, height - 0.05, 0.012],
    [0, 0.025 - height / 2, depth],
    0.005,
  );
  plate.disc("#2b3038", 0.092, 0.002, [0, 0, depth + 0.006]);
  for (const x of [-0.125, 0.125]) {
    for (const y of [-0.125, 0, 0.125]) plate.ball("#d5dbe2", [0.009, 0.009, 0.004], [x, y, depth + 0.006]);
  }
  const spokes = new Solids().add(
    "#e3e8ee",
    new TorusGeometry(0.068, 0.009, 6, 24).scale(1, 1, 0.3),
    [0, 0, 0],
  );
  for (const turn of [0, 1, 2]) {
    spokes.add("#e3e8ee", new BoxGeometry(0.17, 0.011, 0.003).rotateZ((turn * Math.PI) / 3), [0, 0, 0]);
  }
  const wheel = spokes.disc(GOLD, 0.022, 0.005, [0, 0, 0]).mesh();
  wheel.position.z = depth + 0.008;
  return { body, door: new Group().add(plate.mesh(), wheel), wheel };
}

export function buildTrophy(): Mesh {
  const cup = [
    0.045, -0.085, 0.04, -0.075, 0.012, -0.06, 0.01, -0.03, 0.02, -0.022, 0.012, -0.012, 0.04, 0.01,
  ];
  const solids = new Solids()
    .box("#5a371e", [0.12, 0.04, 0.11], [0, -0.125, 0], 0.006)
    .box(GOLD, [0.06, 0.018, 0.004], [0, -0.114, 0.056])
    .turned(GOLD, [...cup, 0.058, 0.05, 0.063, 0.105, 0.07, 0.118], [0, 0, 0], "polished")
    .turned("#a8741a", [0.07, 0.118, 0, 0.1], [0, 0, 0]);
  for (const side of [-1, 1]) {
    const handle = new TorusGeometry(0.034, 0.007, 6, 14, 1.25 * Math.PI).rotateZ(side > 0 ? -2.2 : 1.42);
    solids.add(GOLD, handle, [side * 0.066, 0.06, 0], "polished");
  }
  return solids.mesh();
}
