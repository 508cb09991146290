/** What a click on the map adds to the next instruction. */

import { type Point, placesOf, UNIT } from "../map/layout";
import {
  type HuntOptions,
  PICTURE,
  type Pointers,
  type Pose,
  SAFE,
  type Scene,
  type Situation,
  TROPHY,
} from "../protocol";

const NEAR = 0.35 * UNIT;

/** The three objects share one place on the map, and one of them is in front. */
const atSafe = ({ safe_open, picture_aside }: Situation) =>
  !picture_aside ? PICTURE : safe_open ? TROPHY : SAFE;

export function objectAt(scene: Scene, situation: Situation, [x, y]: Point): string | null {
  const [nearest] = [...placesOf(scene)]
    .map(([id, place]) => ({ id, distance: Math.hypot(place[0] - x, place[1] - y) }))
    .sort((a, b) => a.distance - b.distance);
  if (!nearest || nearest.distance > NEAR) return null;
  return [PICTURE, SAFE, TROPHY].includes(nearest.id) ? atSafe(situation) : nearest.id;
}

/** Along the route, if the tile is on it. Otherwise away from the player, who is where the route begins. */
function headingAt(x: number, y: number, route: readonly Pose[]): number {
  const here = (pose: Pose) => Math.round(pose.x) === x && Math.round(pose.y) === y;
  const [player] = route;
  const onRoute = route.filter(here).at(-1);
  if (onRoute || !player) return (Math.round((onRoute?.heading ?? 0) / 90) * 90) % 360;
  return (Math.round(Math.atan2(x - player.x, y - player.y) / (Math.PI / 2)) * 90 + 360) % 360;
}

/** A second click takes the highlight off again. */
export const highlighting = (pointers: Pointers, id: string): Pointers => ({
  ...pointers,
  highlight: pointers.highlight === id ? null : id,
});

export interface Ground {
  scene: Scene;
  situation: Situation;
  route: readonly Pose[];
  options: Pick<HuntOptions, "arrows" | "highlights">;
}

/** An object is highlighted, and a tile gets the arrow, which each further click turns. */
export function afterClick(
  pointers: Pointers,
  point: Point,
  { scene, situation, route, options }: Ground,
): Pointers {
  const id = options.highlights && objectAt(scene, situation, point);
  if (id) return highlighting(pointers, id);
  const [x, y] = [Math.round(point[0] / UNIT) || 0, Math.round(-point[1] / UNIT) || 0];
  const onFloor = scene.rooms.some(({ tiles }) => tiles.some((tile) => tile[0] === x && tile[1] === y));
  if (!options.arrows || !onFloor) return pointers;
  const { arrow } = pointers;
  const again = arrow && arrow.x === x && arrow.y === y;
  return {
    ...pointers,
    arrow: { x, y, heading: again ? (arrow.heading + 90) % 360 : headingAt(x, y, route) },
  };
}
