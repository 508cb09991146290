/** Floors, walls, ceilings and posts: a few meshes for each room, with its lamps' light in the vertex colours. */

import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  type Texture,
  Vector3,
} from "three";
import type { Room, Tile } from "../protocol";
import { SIDES } from "./compass";
import { DOOR_HEIGHT, LINTEL, POST, WALL_HEIGHT } from "./dimensions";
import { bevel, paint, rect } from "./paint";
import { type Plan, wallFrame } from "./plan";
import { Solids } from "./solids";
import { chooseThemes, type Theme } from "./themes";

const LAMP_SPACING = 3;
const TRIM = "#e9e0cd";
const HALVES = [-0.5, 0, 0.5];
const WALL_COLUMNS = [-0.5, -0.25, 0.25, 0.5];
const WALL_ROWS = [0, 0.3, 0.8, DOOR_HEIGHT, WALL_HEIGHT];

/** Lamps on a centred grid, and one more wherever the room's shape leaves a tile far from them all. */
function placeLamps({ tiles }: Room): Tile[] {
  const onGrid = (axis: 0 | 1) => {
    const values = tiles.map((tile) => tile[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const first = low + Math.floor(((high - low) % LAMP_SPACING) / 2);
    return (tile: Tile) => (tile[axis] - first) % LAMP_SPACING === 0;
  };
  const lamps = tiles.filter(onGrid(0)).filter(onGrid(1));
  for (const [x, y] of tiles) {
    if (lamps.every((lamp) => Math.hypot(lamp[0] - x, lamp[1] - y) > 1.9)) lamps.push([x, y]);
  }
  return lamps;
}

/** Textured faces in one room that share a material. */
class Surface {
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];
  private readonly uvs: number[] = [];
  private readonly indices: number[] = [];

  constructor(private readonly light: (point: Vector3, normal: Vector3) => number) {}

  /** A grid of points, each `[position, u, v]`, in rows from the bottom as seen from the front. */
  add(rows: [Vector3, number, number][][], normal: Vector3) {
    for (const [r, row] of rows.entries()) {
      for (const [c, [point, u, v]] of row.entries()) {
        const [n, w] = [this.uvs.length / 2, row.length];
        const [light, tint] = [this.light(point, normal), new Color()];
        this.positions.push(point.x, point.y, point.z);
        // Lamplight is warm and shade is cool.
        this.colours.push(
          ...tint.setRGB(light, light * 0.93 + 0.02, light * 0.8 + 0.07).convertLinearToSRGB(),
        );
        this.uvs.push(u, v);
        if (r && c) this.indices.push(n - w - 1, n - w, n, n - w - 1, n, n - 1);
      }
    }
  }

  mesh(map: Texture): Mesh {
    const geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colours, 3))
      .setAttribute("uv", new Float32BufferAttribute(this.uvs, 2))
      .setIndex(this.indices);
    return new Mesh(geometry, new MeshBasicMaterial({ map, vertexColors: true }));
  }
}

function lighting(plan: Plan, room: number, lamps: Tile[]) {
  const ray = new Vector3();
  return (point: Vector3, normal: Vector3): number => {
    let direct = 0;
    for (const [x, y] of lamps) {
      const squared = ray
        .set(x, WALL_HEIGHT - 0.3, -y)
        .sub(point)
        .lengthSq();
      if (squared < 16)
        direct += (Math.max(ray.normalize().dot(normal), 0) * (1 - squared / 16)) / (0.7 + squared);
    }
    // Corners are darker: count the directions in which the room ends close by.
    let enclosed = point.y < 0.01 || point.y > WALL_HEIGHT - 0.01 ? 1 : 0;
    const [x, y] = [point.x + normal.x * 0.2, -point.z - normal.z * 0.2];
    for (const [dx, dy] of [
      [0.1, 0],
      [-0.1, 0],
      [0, 0.1],
      [0, -0.1],
    ] as const) {
      if (plan.roomAt([Math.round(x + dx + dy / 9), Math.round(y + dy - dx / 9)]) !== room) enclosed += 1;
    }
    const shade = 0.68 ** Math.min(enclosed - Math.abs(normal.y), 2);
    return (0.58 + 0.05 * normal.x + 0.85 * Math.tanh(1.25 * direct)) * shade;
  };
}

function buildRoom(
  plan: Plan,
  room: Room,
  index: number,
  maps: Record<"wall" | "floor" | "ceiling", Texture>,
) {
  const lamps = placeLamps(room);
  const light = lighting(plan, index, lamps);
  const [walls, floor, ceiling] = [new Surface(light), new Surface(light), new Surface(light)];
  for (const tile of room.tiles) {
    const level = (height: number, flip: number) =>
      HALVES.map((v) =>
        HALVES.map((u): [Vector3, number, number] => [
          new Vector3(tile[0] + u, height, -tile[1] - v * flip),
          u + 0.5,
          v + 0.5,
        ]),
      );
    floor.add(level(0, 1), new Vector3(0, 1, 0));
    ceiling.add(level(WALL_HEIGHT, -1), new Vector3(0, -1, 0));
    for (const wall of SIDES) {
      const kind = plan.kindOf({ tile, wall });
      if (kind === "floor") continue;
      const frame = wallFrame({ tile, wall });
      const rows = WALL_ROWS.filter((y) => kind === "wall" || y >= DOOR_HEIGHT).map((y) =>
        WALL_COLUMNS.map((x): [Vector3, number, number] => [
          new Vector3(x, y, 0).applyMatrix4(frame),
          x + 0.5,
          y / WALL_HEIGHT,
        ]),
      );
      walls.add(rows, new Vector3(0, 0, 1).transformDirection(frame));
    }
  }
  const fittings = new Solids();
  for (const [x, y] of lamps) {
    fittings.turned("#8a6d3b", [0.15, -0.02, 0.17, -0.02, 0.17, 0], [x, WALL_HEIGHT, -y]);
    fittings.turned("#fff6dc", [0, -0.075, 0.08, -0.062, 0.15, -0.02], [x, WALL_HEIGHT, -y], "glowing");
  }
  return [walls.mesh(maps.wall), floor.mesh(maps.floor), ceiling.mesh(maps.ceiling), fittings.mesh()];
}

/** Posts, a lintel and a threshold for every door and opening. */
function buildGaps({ scene }: Plan): Mesh[] {
  return [...scene.openings, ...scene.doors].map((edge) => {
    const solids = new Solids()
      .box(TRIM, [1, LINTEL, 2 * POST - 0.004], [0, DOOR_HEIGHT - LINTEL, 0])
      .box(TRIM, [1, 0.025, 2 * POST + 0.02], [0, DOOR_HEIGHT + 0.004, 0])
      .box("#8c7a5c", [1, 0.003, 0.036], [0, 0, 0]);
    for (const x of [-0.5, 0.5]) solids.box(TRIM, [2 * POST, DOOR_HEIGHT, 2 * POST], [x, 0, 0]);
    const mesh = solids.mesh();
    mesh.applyMatrix4(wallFrame(edge));
    return mesh;
  });
}

export function buildArchitecture(plan: Plan): Group {
  const ceiling = paint(128, 128, 100, (pen) => {
    rect(pen, "#f4eee0", 0, 0, 100, 100);
    bevel(pen, 8, 8, 84, 84, -2);
  });
  const painted = new Map<Theme, { wall: Texture; floor: Texture }>();
  const group = new Group();
  const themes = chooseThemes(plan);
  for (const [index, room] of plan.scene.rooms.entries()) {
    const theme = themes[index] as Theme;
    const maps = painted.get(theme) ?? {
      wall: paint(512, 768, 100, theme.wall),
      floor: paint(512, 512, 100, (pen) => {
        theme.floor(pen);
        // Every tile is outlined, so that steps can be counted.
        pen.strokeStyle = "#1c140c70";
        pen.lineWidth = 2.4;
        pen.strokeRect(0, 0, 100, 100);
      }),
    };
    painted.set(theme, maps);
    group.add(...buildRoom(plan, room, index, { ...maps, ceiling }));
  }
  for (const gap of buildGaps(plan)) group.add(gap);
  return group;
}
