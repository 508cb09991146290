/**
 * The landmarks, in their wall's axes. Each matches its boxes in `give_tasks.hunt.camera`, and is lower than
 * any button and than the eye.
 */

import { BoxGeometry, Mesh, MeshBasicMaterial, PlaneGeometry, SphereGeometry } from "three";
import type { LandmarkKind } from "../protocol";
import { blend, paint, rect, seeded } from "./paint";
import { Solids } from "./solids";

const [OAK, WALNUT, BRASS, MARBLE, LEAF] = ["#b47a40", "#6f4426", "#d4a63e", "#f1eee6", "#3f9142"];
const SIGNS = [-1, 1];

function chair(s: Solids) {
  for (const side of SIGNS) {
    s.box(OAK, [0.03, 0.58, 0.03], [side * 0.13, 0, 0.04]);
    s.box(OAK, [0.03, 0.24, 0.03], [side * 0.13, 0, 0.28]);
    s.box(OAK, [0.016, 0.02, 0.22], [side * 0.13, 0.09, 0.16]);
  }
  for (const x of [-0.065, 0, 0.065]) s.box(OAK, [0.032, 0.26, 0.014], [x, 0.26, 0.04]);
  s.box(OAK, [0.26, 0.06, 0.024], [0, 0.505, 0.04]);
  s.box(OAK, [0.3, 0.035, 0.28], [0, 0.225, 0.16]);
  s.box("#8e3b46", [0.27, 0.04, 0.24], [0, 0.255, 0.175], 0.018);
}

function couch(s: Solids) {
  const [cloth, cushion] = ["#b65f34", "#cf7643"];
  s.box(cloth, [0.8, 0.12, 0.3], [0, 0.04, 0.175], 0.02).box(
    cloth,
    [0.8, 0.34, 0.07],
    [0, 0.08, 0.055],
    0.03,
  );
  for (const side of SIGNS) {
    s.box(cloth, [0.1, 0.27, 0.32], [side * 0.38, 0.04, 0.18], 0.04);
    for (const z of [0.06, 0.3]) s.box(WALNUT, [0.04, 0.05, 0.04], [side * 0.37, 0, z]);
  }
  for (const x of [-0.22, 0, 0.22]) {
    s.box(cushion, [0.218, 0.075, 0.25], [x, 0.15, 0.215], 0.028);
    s.box(cushion, [0.218, 0.22, 0.075], [x, 0.22, 0.11], 0.032);
  }
  s.box("#efdfb8", [0.13, 0.13, 0.05], [-0.25, 0.22, 0.175], 0.024);
}

function lamp(s: Solids) {
  const foot = [
    0.085, 0, 0.08, 0.015, 0.02, 0.035, 0.01, 0.06, 0.01, 0.2, 0.022, 0.22, 0.01, 0.24, 0.01, 0.45,
  ];
  s.turned(BRASS, foot, [0, 0, 0.15], "polished");
  s.turned("#f7cf7e", [0.13, 0.42, 0.07, 0.595], [0, 0, 0.15], "glowing");
  s.turned("#fffbe6", [0.07, 0.595, 0, 0.59], [0, 0, 0.15], "glowing");
  s.turned("#9a6a2c", [0.131, 0.412, 0.128, 0.43], [0, 0, 0.15]);
  s.turned("#9a6a2c", [0.075, 0.586, 0.071, 0.6], [0, 0, 0.15]);
}

function flower(s: Solids) {
  s.turned("#c56a3d", [0.055, 0, 0.082, 0.13, 0.092, 0.13, 0.092, 0.16, 0.078, 0.16], [0, 0, 0.13]);
  s.turned("#3a2a1c", [0.08, 0.155, 0, 0.155], [0, 0, 0.13]);
  for (let n = 0; n < 7; n++) {
    const leaf = new SphereGeometry(1, 6, 5).scale(0.008, 0.085, 0.028).translate(0, 0.08, 0);
    s.add(LEAF, leaf.rotateZ(0.65).rotateY(n * 0.9), [0, 0.16, 0.13]);
  }
  const blooms = [
    [0, 0.53, "#ff8fb8"],
    [-0.068, 0.43, "#ffffff"],
    [0.068, 0.41, "#ff8fb8"],
  ] as const;
  for (const [x, y, petal] of blooms) {
    const stem = new BoxGeometry(0.01, y - 0.15, 0.01).translate(0, (y - 0.15) / 2, 0);
    s.add(LEAF, stem.rotateZ(-x / (y - 0.15)), [0, 0.15, 0.13]);
    // Each stem has a head either way, tilted up, so that it is a flower from every side.
    for (const tilt of [-0.6, Math.PI + 0.6]) {
      for (let n = 0; n < 7; n++) {
        const blade = new SphereGeometry(1, 6, 4).scale(0.015, 0.026, 0.008).translate(0, 0.036, 0.02);
        s.add(petal, blade.rotateZ(n * 0.898).rotateX(tilt), [x, y, 0.13]);
      }
    }
    s.ball("#f5b91e", [0.02, 0.026, 0.034], [x, y + 0.006, 0.13]);
  }
}

function table(s: Solids) {
  s.box(OAK, [0.66, 0.03, 0.32], [0, 0.345, 0.18], 0.01).box(WALNUT, [0.58, 0.05, 0.26], [0, 0.295, 0.18]);
  s.box("#efe6d2", [0.2, 0.004, 0.31], [0, 0.375, 0.18]);
  const leg = [0.012, 0, 0.022, 0.2, 0.014, 0.22, 0.024, 0.25, 0.024, 0.3];
  for (const side of SIGNS) for (const z of [0.07, 0.29]) s.turned(OAK, leg, [side * 0.27, 0, z]);
}

function bookshelf(s: Solids) {
  const covers = ["#a3453c", "#3e6a94", "#d6b25a", "#4d8060", "#e5dcc6", "#7a4f80"];
  const random = seeded(3);
  s.box("#3d2515", [0.68, 0.59, 0.01], [0, 0, 0.025]).box(WALNUT, [0.7, 0.025, 0.16], [0, 0.575, 0.1]);
  for (const side of SIGNS) s.box(WALNUT, [0.025, 0.575, 0.16], [side * 0.3375, 0, 0.1]);
  for (const y of [0, 0.19, 0.38]) {
    s.box(WALNUT, [0.65, 0.025, 0.155], [0, y, 0.1]);
    for (let x = -0.32; x < 0.27; ) {
      const [width, height] = [0.025 + 0.022 * random(), 0.105 + 0.045 * random()];
      const cover = covers[Math.floor(random() * covers.length)] ?? OAK;
      s.box(cover, [width - 0.003, height, 0.12], [x + width / 2, y + 0.025, 0.105]);
      s.box(BRASS, [width - 0.01, 0.008, 0.002], [x + width / 2, y + height - 0.01, 0.166]);
      x += width;
    }
  }
}

function clock(s: Solids) {
  s.box(WALNUT, [0.22, 0.07, 0.12], [0, 0, 0.08]).box(WALNUT, [0.16, 0.32, 0.09], [0, 0.07, 0.07]);
  s.box("#24160c", [0.1, 0.25, 0.004], [0, 0.1, 0.116]).box(BRASS, [0.008, 0.19, 0.004], [0, 0.16, 0.12]);
  s.disc(BRASS, 0.032, 0.008, [0, 0.155, 0.122]).disc(WALNUT, 0.12, 0.105, [0, 0.48, 0.0725]);
  s.disc(BRASS, 0.104, 0.004, [0, 0.48, 0.127]).disc("#ffffff", 0.094, 0.004, [0, 0.48, 0.13]);
  const mark = (width: number, from: number, to: number, hour: number) => {
    const bar = new BoxGeometry(width, to - from, 0.003).translate(0, (from + to) / 2, 0);
    s.add("#1d1a17", bar.rotateZ((-hour * Math.PI) / 6), [0, 0.48, 0.135]);
  };
  for (let hour = 0; hour < 12; hour++) mark(0.007, 0.072, 0.088, hour);
  mark(0.012, -0.01, 0.05, 10);
  mark(0.008, -0.01, 0.07, 2);
}

function statue(s: Solids) {
  const stone = "#a9a69e";
  s.box(stone, [0.2, 0.035, 0.2], [0, 0, 0.12]).box(stone, [0.19, 0.025, 0.18], [0, 0.275, 0.12]);
  s.turned(stone, [0.08, 0.035, 0.062, 0.06, 0.058, 0.25, 0.078, 0.275], [0, 0, 0.12]);
  s.turned(MARBLE, [0.055, 0.3, 0.03, 0.325, 0.035, 0.36, 0.024, 0.44, 0.026, 0.5], [0, 0, 0.12]);
  s.ball(MARBLE, [0.075, 0.06, 0.05], [0, 0.39, 0.12]).ball(MARBLE, [0.108, 0.035, 0.045], [0, 0.415, 0.12]);
  s.ball(MARBLE, [0.048, 0.064, 0.054], [0, 0.522, 0.125]).ball(
    "#cfcabd",
    [0.055, 0.048, 0.058],
    [0, 0.55, 0.11],
  );
  s.ball(MARBLE, [0.008, 0.017, 0.014], [0, 0.517, 0.178]).ball(
    stone,
    [0.014, 0.003, 0.006],
    [0, 0.492, 0.169],
  );
  for (const side of SIGNS) s.ball("#8b887f", [0.009, 0.005, 0.005], [side * 0.019, 0.531, 0.171]);
}

const MODELS: Record<LandmarkKind, (solids: Solids) => void> = {
  chair,
  couch,
  lamp,
  flower,
  table,
  bookshelf,
  clock,
  statue,
};

/** Returns the piece and its shadow on the floor. */
export function buildFurniture(kind: LandmarkKind): [Mesh, Mesh] {
  const solids = new Solids();
  MODELS[kind](solids);
  const piece = solids.mesh();
  piece.geometry.computeBoundingBox();
  const { x = 0, z = 0 } = piece.geometry.boundingBox?.max ?? {};
  const map = paint(64, 64, 2, (pen) =>
    rect(
      pen,
      blend(pen.createRadialGradient(1, 1, 0, 1, 1, 1), "#0009", "#0008", "#0004", "#0000"),
      0,
      0,
      2,
      2,
    ),
  );
  const ground = new PlaneGeometry(2 * x + 0.22, z + 0.2)
    .rotateX(-Math.PI / 2)
    .translate(0, 0.008, z / 2 + 0.02);
  return [piece, new Mesh(ground, new MeshBasicMaterial({ map, transparent: true, depthWrite: false }))];
}
