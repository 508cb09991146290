/**
 * An instruction's arrow and highlight. Both are solid things in the room, so a wall hides them as it hides
 * anything. Both are light with a dark outline, so they show on any floor or wall without the help of colour.
 */

import {
  BackSide,
  Box3,
  BoxGeometry,
  type BufferGeometry,
  Color,
  ExtrudeGeometry,
  Group,
  LinearSRGBColorSpace,
  Mesh,
  MeshBasicMaterial,
  Shape,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { type Edge, PICTURE, type Pointers, SAFE, type Scene, type Situation, TROPHY } from "../protocol";
import { POINTER_CUE } from "./cues";
import { BUTTON, DOOR_HEIGHT, LINTEL, PICTURE_BOX, POST, SAFE_BOX, slotPosition } from "./dimensions";
import { Slider } from "./motion";
import { wallFrame } from "./plan";
import type { Stage } from "./stage";

/** Half the thickness of a highlight's bars, and of their outline. They fit between two buttons. */
const [BAR, RIM] = [0.013, 0.021];
/** The right half of the arrow and of its outline, from the tip back. Any way round, they fit in a tile. */
const ARROW = {
  face: [0, 0.39, 0.3, 0.04, 0.11, 0.04, 0.11, -0.38],
  rim: [0, 0.46, 0.39, 0, 0.15, 0, 0.15, -0.42],
};

const colour = (style: string) => new Color().setStyle(style, LinearSRGBColorSpace);
const [FILL, INK, FLASH] = [colour(POINTER_CUE.fill), colour(POINTER_CUE.ink), colour("#ffffff")];

function slab(half: number[], height: number): BufferGeometry {
  const right = half.flatMap((x, n) => (n % 2 ? [] : new Vector2(x, half[n + 1])));
  const left = right.slice(1).map(({ x, y }) => new Vector2(-x, y));
  const outline = new Shape([...right, ...left.reverse()]);
  return new ExtrudeGeometry(outline, { depth: height, bevelEnabled: false }).rotateX(-Math.PI / 2);
}

/** The edges of a box as bars. A flat box gives a frame. */
function cage({ min, max }: Box3, half: number): BufferGeometry {
  const choices = (axis: number, along: number) => {
    const ends = [min.getComponent(axis), max.getComponent(axis)] as const;
    return axis === along ? [(ends[0] + ends[1]) / 2] : [...new Set(ends)];
  };
  const bars = [0, 1, 2].flatMap((along) => {
    const length = max.getComponent(along) - min.getComponent(along);
    if (!length) return [];
    const size = new Vector3().setComponent(along, length).addScalar(2 * half);
    return choices(0, along).flatMap((x) =>
      choices(1, along).flatMap((y) =>
        choices(2, along).map((z) => new BoxGeometry(size.x, size.y, size.z).translate(x, y, z)),
      ),
    );
  });
  return mergeGeometries(bars);
}

function box(...[left, bottom, back, right, top, front]: [number, number, number, number, number, number]) {
  return new Box3(new Vector3(left, bottom, back), new Vector3(right, top, front));
}

/** A frame on the wall, just outside a rectangle with this centre. */
function frame(x: number, y: number, width: number, height: number): Box3 {
  const [across, up, out] = [width / 2 + RIM, height / 2 + RIM, RIM + 0.002];
  return box(x - across, y - up, out, x + across, y + up, out);
}

/** Where an object's highlight goes, in its wall's axes. What is still hidden in the safe gets none. */
function boundsOf(id: string, scene: Scene, now: Situation, stage: Stage): [Edge, Box3] | undefined {
  const named = (each: { id: string }) => each.id === id;
  const [button, door] = [scene.buttons.find(named), scene.doors.find(named)];
  const [alarm, furniture] = [scene.alarm_tiles.find(named), scene.landmarks.find(named)];
  if (button) return [button, frame(...slotPosition(button.slot), BUTTON.size, BUTTON.size)];
  if (door) return [door, box(-0.44, RIM, -POST - RIM, 0.44, DOOR_HEIGHT - LINTEL - RIM, POST + RIM)];
  if (alarm) return [{ tile: alarm.tile, wall: "north" }, box(-0.46, RIM, 0.04, 0.46, RIM, 0.96)];
  if (furniture) {
    const piece = stage.objects.get(id)?.children[0] as Mesh;
    piece.geometry.computeBoundingBox();
    const bounds = new Box3().copy(piece.geometry.boundingBox as Box3).expandByScalar(2 * RIM);
    return [furniture, bounds.intersect(box(-0.47, RIM, RIM + 0.002, 0.47, 1.4, 0.97))];
  }
  if (id === PICTURE) {
    const { x, y, width, height, slide } = PICTURE_BOX;
    return [scene.safe, frame(now.picture_aside ? x + slide : x, y, width, height)];
  }
  const shown = now.picture_aside && (id === SAFE || (id === TROPHY && now.safe_open && !now.trophy_taken));
  return shown ? [scene.safe, frame(SAFE_BOX.x, SAFE_BOX.y, SAFE_BOX.width, SAFE_BOX.height)] : undefined;
}

export class PointerMarks {
  private readonly fill = new MeshBasicMaterial({ color: FILL });
  private readonly arrow = new Group().add(
    new Mesh(slab(ARROW.rim, 0.02), new MeshBasicMaterial({ color: INK })),
    new Mesh(slab(ARROW.face, 0.035), this.fill),
  );
  private readonly bars = new Mesh<BufferGeometry>(undefined, this.fill);
  private readonly rim = new Mesh<BufferGeometry>(
    undefined,
    new MeshBasicMaterial({ color: INK, side: BackSide }),
  );
  private readonly highlight = new Group().add(this.bars, this.rim);
  /** Two slow pulses draw the eye to a new pointer, and then the view can rest. */
  private readonly pulses = new Slider(1.6, (left) => {
    this.fill.color.lerpColors(FILL, FLASH, Math.sin(2 * Math.PI * left) ** 2);
  });
  private pointers: Pointers = {};
  private built = "";

  constructor(
    private readonly scene: Scene,
    private readonly stage: Stage,
  ) {
    this.arrow.visible = this.highlight.visible = this.highlight.matrixAutoUpdate = false;
    stage.root.add(this.arrow, this.highlight);
  }

  /** Returns whether these differ from the last. */
  point({ arrow = null, highlight = null }: Pointers, situation: Situation, animate: boolean): boolean {
    const { arrow: lastArrow = null, highlight: lastHighlight = null } = this.pointers;
    if (highlight === lastHighlight && JSON.stringify(arrow) === JSON.stringify(lastArrow)) return false;
    this.pointers = { arrow, highlight };
    this.arrow.visible = arrow !== null;
    if (arrow) {
      this.arrow.position.set(arrow.x, 0, -arrow.y);
      this.arrow.rotation.y = (-arrow.heading * Math.PI) / 180;
    }
    this.show(situation);
    if (animate && (arrow || highlight)) this.pulses.pulse();
    return true;
  }

  /** Keeps the highlight on an object that moves, appears or goes. */
  show(situation: Situation) {
    const id = this.pointers.highlight;
    const key = String([id, situation.picture_aside, situation.safe_open, situation.trophy_taken]);
    if (key === this.built) return;
    this.built = key;
    const place = id ? boundsOf(id, this.scene, situation, this.stage) : undefined;
    this.highlight.visible = place !== undefined;
    if (!place) return;
    for (const [mesh, half] of [
      [this.bars, BAR],
      [this.rim, RIM],
    ] as const) {
      mesh.geometry.dispose();
      mesh.geometry = cage(place[1], half);
    }
    this.highlight.matrix.copy(wallFrame(place[0]));
    this.highlight.matrixWorldNeedsUpdate = true;
  }

  /** Returns whether anything is still moving. */
  advance(elapsed: number): boolean {
    return this.pulses.advance(elapsed);
  }
}
