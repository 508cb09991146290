/** Buttons, doors and alarm tiles, and the marks on what can be clicked. All are in their wall's axes. */

import { DoubleSide, Mesh, MeshBasicMaterial, PlaneGeometry, type Texture } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Colour } from "../protocol";
import { COLOUR_CUES } from "./cues";
import { ALARM_TILE_SIZE, BUTTON, DOOR_HEIGHT, LINTEL, POST } from "./dimensions";
import { bevel, blend, disc, grain, type Pen, paint, rect, shape } from "./paint";
import { Solids } from "./solids";

export function buildButton(colour: Colour) {
  const { fill, ink, path } = COLOUR_CUES[colour];
  const { size, depth } = BUTTON;
  const face = paint(256, 256, 28, (pen) => {
    rect(pen, fill, 0, 0, 28, 28);
    rect(pen, blend(pen.createLinearGradient(0, 0, 0, 28), "#fff3", "#fff0", "#0002"), 0, 0, 28, 28);
    pen.translate(4.4, 4.4);
    pen.scale(0.8, 0.8);
    shape(pen, ink, path);
  });
  const cap = new RoundedBoxGeometry(size - 0.026, size - 0.026, 0.06, 2, 0.022).scale(1, 1, 0.5);
  const mesh = new Solids()
    .add("#4a4a4a", new RoundedBoxGeometry(size, size, 0.06, 2, 0.03).scale(1, 1, 0.16), [0, 0, 0.005])
    .add("#ffffff", cap, [0, 0, depth - 0.015])
    .mesh(face);
  // The face is projected straight on, so the sides have the button's colour too.
  const [position, uv] = [mesh.geometry.getAttribute("position"), mesh.geometry.getAttribute("uv")];
  for (let n = 0; n < uv.count; n++)
    uv.setXY(n, position.getX(n) / size + 0.5, position.getY(n) / size + 0.5);
  return mesh;
}

function paintDoor(pen: Pen) {
  rect(pen, "#8a5630", 0, 0, 100, 120);
  grain(pen, [0, 0, 100, 120], [0.6, 50], 900);
  for (const x of [11, 56]) {
    for (const [y, height] of [
      [16, 44],
      [74, 34],
    ] as const) {
      rect(pen, "#0003", x, y, 33, height);
      bevel(pen, x, y, 33, height, -1.2);
      rect(pen, "#ffc88a22", x + 4, y + 4, 25, height - 8);
      bevel(pen, x + 4, y + 4, 25, height - 8, 1);
    }
  }
  rect(pen, "#2a180c", 49.6, 0, 0.8, 120);
  for (const x of [46, 54]) {
    disc(pen, "#0006", x + 0.4, 67.8, 2.6);
    disc(
      pen,
      blend(pen.createRadialGradient(x - 1, 66, 0, x, 67, 2.6), "#fff2b8", "#d4a63e", "#8a6420"),
      x,
      67,
      2.6,
    );
  }
  rect(
    pen,
    blend(pen.createLinearGradient(0, 0, 0, 120), "#0004", "#0000", "#0001", "#0005"),
    0,
    0,
    100,
    120,
  );
}

export function buildDoor(): { frame: Mesh; leaf: Mesh } {
  const [wood, depth] = ["#5a371e", 2 * POST + 0.006];
  const frame = new Solids().box(wood, [1, LINTEL + 0.006, depth], [0, DOOR_HEIGHT - LINTEL - 0.003, 0]);
  for (const side of [-1, 1])
    frame.box(wood, [POST, DOOR_HEIGHT - LINTEL, depth], [side * (0.497 - POST / 2), 0, 0]);
  // Each face lies just behind the wall above it, and so disappears as the door rises.
  const face = new PlaneGeometry(1, DOOR_HEIGHT).translate(0, DOOR_HEIGHT / 2, -0.015);
  const material = new MeshBasicMaterial({ map: paint(512, 614, 100, paintDoor) });
  return {
    frame: frame.mesh(),
    leaf: new Mesh(mergeGeometries([face, face.clone().rotateY(Math.PI)]), material),
  };
}

function paintArmed(pen: Pen) {
  rect(pen, "#ffd21f", 0, 0, 100, 100);
  for (let x = 0; x < 200; x += 20) shape(pen, "#17130f", `M${x} 0h10l-100 100h-10z`);
  rect(
    pen,
    blend(pen.createRadialGradient(50, 50, 5, 50, 50, 55), "#ff5a36", "#f01408", "#b80000"),
    11,
    11,
    78,
    78,
  );
  // A cross reads the same from all four sides.
  shape(pen, "#fff4ea", "M33 25 50 42 67 25 75 33 58 50 75 67 67 75 50 58 33 75 25 67 42 50 25 33z");
}

function paintDisarmed(pen: Pen) {
  rect(pen, "#565c62", 0, 0, 100, 100);
  bevel(pen, 0, 0, 100, 100, 1.5);
  rect(pen, "#3c4248", 11, 11, 78, 78);
  bevel(pen, 11, 11, 78, 78, -1.2);
  grain(pen, [0, 0, 100, 100], [20, 0.5], 400);
  for (const x of [5.5, 94.5]) for (const y of [5.5, 94.5]) disc(pen, "#8d949b", x, y, 2);
}

/** The armed face is laid over the disarmed one, and a red glow rises from its edges. */
export function buildAlarmTile() {
  const plate = (draw: (pen: Pen) => void, height: number) =>
    new Mesh(
      new PlaneGeometry(ALARM_TILE_SIZE, ALARM_TILE_SIZE).rotateX(-Math.PI / 2).translate(0, height, 0.5),
      new MeshBasicMaterial({ map: paint(512, 512, 100, draw), polygonOffset: true, polygonOffsetUnits: -4 }),
    );
  const armed = plate(paintArmed, 0.005);
  armed.material.transparent = true;
  const haze = paint(4, 32, 4, (pen) =>
    rect(
      pen,
      blend(pen.createLinearGradient(0, 0, 0, 32), "#ff200000", "#ff200030", "#ff200090"),
      0,
      0,
      4,
      32,
    ),
  );
  const sides = [0, 1, 2, 3].map((turn) =>
    new PlaneGeometry(ALARM_TILE_SIZE, 0.12)
      .translate(0, 0.06, ALARM_TILE_SIZE / 2)
      .rotateY((turn * Math.PI) / 2),
  );
  const glow = new Mesh(
    mergeGeometries(sides).translate(0, 0, 0.5),
    new MeshBasicMaterial({
      map: haze,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    }),
  );
  glow.renderOrder = 1;
  return { armed, glow, disarmed: plate(paintDisarmed, 0.002) };
}

/** A glow round what is within reach, and a bold outline for the one that is selected. */
export function paintHalo(selected: boolean): Texture {
  return paint(256, 256, 140, (pen) => {
    const outline = (style: string, width: number) => {
      pen.strokeStyle = style;
      pen.lineWidth = width;
      pen.stroke(new Path2D("M35 18h70q17 0 17 17v70q0 17-17 17h-70q-17 0-17-17v-70q0-17 17-17z"));
    };
    for (let width = 34; width > 4; width -= 3) outline(selected ? "#ffffff38" : "#ffffff0e", width);
    if (selected) outline("#14110c", 15);
    outline("#ffffff", selected ? 7 : 2.5);
  });
}

/** Rays of light behind a trophy that can be taken. */
export function paintRays(): Texture {
  return paint(256, 256, 100, (pen) => {
    pen.translate(50, 50);
    const light = blend(pen.createRadialGradient(0, 0, 0, 0, 0, 50), "#ffffff", "#fffbe6b0", "#fff3c000");
    for (let ray = 0; ray < 14; ray++) {
      shape(pen, light, "M0 0 50-5V5z");
      pen.rotate(Math.PI / 7);
    }
  });
}

/** A halo for a square of this size. It starts hidden. */
export function buildHalo(size: number, map: Texture) {
  const material = new MeshBasicMaterial({ map, transparent: true, depthWrite: false });
  const halo = new Mesh(new PlaneGeometry(size * 1.4, size * 1.4), material);
  halo.visible = false;
  return halo;
}
