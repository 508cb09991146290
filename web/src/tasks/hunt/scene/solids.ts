/** Models made of simple solids. Light is worked into the vertex colours once, so drawing them costs little. */

import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  LatheGeometry,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  type Texture,
  Vector2,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

type Triple = [number, number, number];
export type Finish = "matt" | "polished" | "glowing";

const LIGHT = new Vector3(-0.35, 0.7, 0.62).normalize();
const GLINT = new Vector3(-0.4, 0.2, 0.9).normalize();

function brightness(normal: Vector3, finish: Finish): number {
  if (finish === "glowing") return 1 + 0.25 * Math.abs(normal.z);
  // The back is lit like the front, as doorways and some furniture are seen from both.
  normal.z = Math.abs(normal.z);
  const diffuse = 0.2 + 0.95 * (0.5 + 0.5 * normal.dot(LIGHT)) ** 2;
  return finish === "matt" ? diffuse : diffuse + 1.3 * Math.max(normal.dot(GLINT), 0) ** 14;
}

/** Sizes are width, height and depth. A solid stands on `at`, the middle of its underside, unless it is round. */
export class Solids {
  private readonly parts: BufferGeometry[] = [];

  add(colour: string, geometry: BufferGeometry, at: Triple, finish: Finish = "matt"): this {
    const part = (geometry.index ? geometry.toNonIndexed() : geometry).translate(...at);
    const normals = part.getAttribute("normal");
    const colours = new Float32Array(normals.count * 3);
    const [base, lit, normal] = [new Color(colour), new Color(), new Vector3()];
    for (let n = 0; n < normals.count; n++) {
      lit.copy(base).multiplyScalar(brightness(normal.fromBufferAttribute(normals, n), finish));
      lit.convertLinearToSRGB().toArray(colours, n * 3);
    }
    this.parts.push(part.setAttribute("color", new BufferAttribute(colours, 3)).deleteAttribute("normal"));
    return this;
  }

  box(colour: string, size: Triple, at: Triple, radius = 0): this {
    const geometry = radius ? new RoundedBoxGeometry(...size, 2, radius) : new BoxGeometry(...size);
    return this.add(colour, geometry.translate(0, size[1] / 2, 0), at);
  }

  /** An ellipsoid centred on `at`. */
  ball(colour: string, radii: Triple, at: Triple, finish?: Finish): this {
    return this.add(colour, new SphereGeometry(1, 10, 7).scale(...radii), at, finish);
  }

  /** A disc centred on `at`, which faces out of the wall. */
  disc(colour: string, radius: number, depth: number, at: Triple): this {
    return this.add(colour, new CylinderGeometry(radius, radius, depth, 24).rotateX(Math.PI / 2), at);
  }

  /** A turned shape. The outline is radius, height, radius, height and so on, from the bottom up. */
  turned(colour: string, outline: number[], at: Triple, finish?: Finish): this {
    const points = outline.flatMap((radius, n) => (n % 2 ? [] : [new Vector2(radius, outline[n + 1])]));
    return this.add(colour, new LatheGeometry(points, 20), at, finish);
  }

  mesh(map: Texture | null = null): Mesh<BufferGeometry, MeshBasicMaterial> {
    return new Mesh(mergeGeometries(this.parts), new MeshBasicMaterial({ vertexColors: true, map }));
  }
}
