/** The player's camera. It looks level with its frame shifted down, so uprights stay upright and the floor shows. */

import {
  Box3,
  type Intersection,
  type Object3D,
  PerspectiveCamera,
  Raycaster,
  Vector2,
  Vector3,
} from "three";
import { SAFE, TROPHY } from "../protocol";
import { EYE_HEIGHT, FRAME } from "./dimensions";
import type { Stage } from "./stage";

const [NEAR, FAR] = [0.03, 300];

export interface Rect {
  left: number;
  top: number;
  width: number;
  height: number;
}

function lineage(object: Object3D): Object3D[] {
  return object.parent ? [object, ...lineage(object.parent)] : [object];
}

function isShown(object: Object3D): boolean {
  return lineage(object).every((each) => each.visible);
}

export class PlayerCamera {
  readonly lens = new PerspectiveCamera();

  constructor() {
    const { right, top, bottom } = FRAME;
    this.lens.projectionMatrix.makePerspective(
      -right * NEAR,
      right * NEAR,
      top * NEAR,
      bottom * NEAR,
      NEAR,
      FAR,
    );
    this.lens.projectionMatrixInverse.copy(this.lens.projectionMatrix).invert();
  }

  place([x, y]: [number, number], heading: number) {
    this.lens.position.set(x, EYE_HEIGHT, -y);
    this.lens.rotation.y = (-heading * Math.PI) / 180;
    this.lens.updateMatrixWorld();
  }

  /** The id of the object at a point of a view that fills `frame`, unless a wall is in front of it. */
  pick(stage: Stage, frame: Rect, x: number, y: number): string | null {
    const point = new Vector2(
      (2 * (x - frame.left)) / frame.width - 1,
      1 - (2 * (y - frame.top)) / frame.height,
    );
    if (Math.abs(point.x) > 1 || Math.abs(point.y) > 1) return null;
    const ray = new Raycaster();
    ray.setFromCamera(point, this.lens);
    const hits: Intersection[] = ray.intersectObjects([...stage.objects.values()]);
    const hit = hits.find(({ object }) => isShown(object));
    if (!hit) return null;
    ray.far = hit.distance;
    if (ray.intersectObject(stage.architecture).length) return null;
    const id = lineage(hit.object).find((each) => each.name)?.name ?? null;
    // The trophy is slender, so a click on the open safe round it counts.
    return id === SAFE && stage.objects.get(TROPHY)?.children.some(isShown) ? TROPHY : id;
  }

  /** The bounds of an object in a view that fills `frame`, or null unless it is wholly in front of the eye. */
  bounds(object: Object3D, frame: Rect): Rect | null {
    if (!isShown(object)) return null;
    const { min, max } = new Box3().setFromObject(object);
    const corners = [min.x, max.x].flatMap((x) =>
      [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z).project(this.lens))),
    );
    if (corners.some(({ z }) => Math.abs(z) > 1)) return null;
    const seen = new Box3()
      .setFromPoints(corners)
      .intersect(new Box3().expandByPoint(new Vector3()).expandByScalar(1));
    if (seen.isEmpty()) return null;
    return {
      left: frame.left + ((seen.min.x + 1) / 2) * frame.width,
      top: frame.top + ((1 - seen.max.y) / 2) * frame.height,
      width: ((seen.max.x - seen.min.x) / 2) * frame.width,
      height: ((seen.max.y - seen.min.y) / 2) * frame.height,
    };
  }
}
