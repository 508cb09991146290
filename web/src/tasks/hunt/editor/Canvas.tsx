import { useMemo, useState } from "preact/hooks";
import { WorldMap } from "../map";
import { along, centre, square, towards, UNIT, viewBox } from "../map/layout";
import type { Edge, Pose, Side, Tile, World } from "../protocol";
import { beyond } from "../scene/compass";
import { startEdge, thingAt, things } from "./things";
import { drawsRectangle, type Spot, type Tool } from "./tools";

const ARROWS: Record<string, Side> = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
};
/** Empty tiles round the floor, to draw on. */
const MARGIN = 2;

interface Props {
  world: World;
  route: readonly Pose[];
  tool: Tool;
  selected: string | undefined;
  onGesture: (from: Spot, to: Spot) => void;
}

const spotAt = (edge: Edge): Spot => ({ edge, point: towards(edge, UNIT / 3) });

function box(a: Tile, b: Tile) {
  const [x, y] = centre([Math.min(a[0], b[0]) - 0.5, Math.max(a[1], b[1]) + 0.5]);
  return { x, y, width: (Math.abs(a[0] - b[0]) + 1) * UNIT, height: (Math.abs(a[1] - b[1]) + 1) * UNIT };
}

/** The map on a grid. The pointer and the arrow keys move one cursor, and both end in `onGesture`. */
export function Canvas({ world, route, tool, selected, onGesture }: Props) {
  const { scene } = world;
  const [cursor, setCursor] = useState(() => spotAt(startEdge(world)));
  const [begun, setBegun] = useState<Spot & { tool: Tool }>();
  const anchor = begun?.tool === tool ? begun : undefined;
  const [east, north, [x, y, width, height], all] = useMemo(() => {
    const tiles = scene.rooms.flatMap((room) => room.tiles);
    const end = (axis: 0 | 1, least: number) => Math.max(least, ...tiles.map((tile) => tile[axis] + MARGIN));
    return [end(0, 13), end(1, 8), viewBox(scene).split(" "), things(world)] as const;
  }, [world]);
  const map = useMemo(
    () => <WorldMap scene={scene} situation={world.start} effects={world.effects} route={route} />,
    [world, route],
  );
  const sheet = box([-MARGIN, -MARGIN], [east, north]);
  const onSheet = ([across, up]: Tile): Tile => [
    Math.max(-MARGIN, Math.min(east, across)),
    Math.max(-MARGIN, Math.min(north, up)),
  ];

  function pointed(event: PointerEvent): Spot {
    const matrix = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    const tile = onSheet([Math.round(at.x / UNIT), Math.round(-at.y / UNIT)]);
    const [dx, dy] = [at.x / UNIT - tile[0], -at.y / UNIT - tile[1]];
    const wall = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "east" : "west") : dy > 0 ? "north" : "south";
    return { edge: { tile, wall }, point: [at.x, at.y] };
  }

  function finish(from: Spot, to: Spot) {
    const still = Math.hypot(from.point[0] - to.point[0], from.point[1] - to.point[1]) < UNIT / 6;
    // A click on a button begins a wire, which the next click ends.
    if (still && tool === "wire" && world.scene.buttons.some(({ id }) => id === thingAt(world, from.point)))
      return;
    setBegun(undefined);
    onGesture(from, still ? from : to);
  }

  function onKeyDown(event: KeyboardEvent) {
    const wall = ARROWS[event.key];
    const { tile } = cursor.edge;
    if (wall) setCursor(spotAt({ wall, tile: event.shiftKey ? tile : onSheet(beyond({ tile, wall })) }));
    else if (event.key === "Escape") setBegun(undefined);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (anchor) finish(anchor, cursor);
    else if (drawsRectangle(tool) || tool === "wire" || event.shiftKey) setBegun({ ...cursor, tool });
    else onGesture(cursor, cursor);
    event.preventDefault();
  }

  const ring = all.find(({ key }) => key === selected)?.at;
  const under = thingAt(world, cursor.point);
  return (
    <>
      <div class="world-sheet">
        <svg
          viewBox={`${sheet.x} ${sheet.y} ${sheet.width} ${sheet.height}`}
          style={{ minWidth: `${sheet.width / 2}px`, minHeight: `${sheet.height / 2}px` }}
          role="application"
          aria-label="Floor plan"
          tabindex={0}
          onKeyDown={onKeyDown}
          onPointerDown={(event) => {
            if (event.button) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            setCursor(pointed(event));
            if (!anchor) setBegun({ ...pointed(event), tool });
          }}
          onPointerMove={(event) => setCursor(pointed(event))}
          onPointerUp={(event) => anchor && finish(anchor, pointed(event))}
          onPointerCancel={() => setBegun(undefined)}
        >
          <pattern
            id="world-grid"
            x={UNIT / 2}
            y={UNIT / 2}
            width={UNIT}
            height={UNIT}
            patternUnits="userSpaceOnUse"
          >
            <path class="world-grid" d={`M0,${UNIT}V0H${UNIT}`} />
          </pattern>
          <rect {...sheet} class="world-paper" fill="url(#world-grid)" />
          <svg x={x} y={y} width={width} height={height} aria-hidden="true">
            {map}
          </svg>
          {scene.rooms.map(
            ({ id, tiles }) =>
              selected === `@room ${id}` && (
                <path key={id} class="world-room" d={tiles.map(square).join("")} />
              ),
          )}
          {ring && <circle class="map-ring" cx={ring[0]} cy={ring[1]} r={16} />}
          <g class="world-cursor">
            <rect {...box((drawsRectangle(tool) && anchor ? anchor : cursor).edge.tile, cursor.edge.tile)} />
            {!drawsRectangle(tool) && (
              <path d={anchor ? `M${anchor.point}L${cursor.point}` : along(cursor.edge)} />
            )}
          </g>
        </svg>
      </div>
      <p class="help" aria-live="polite">
        Cursor: {String(cursor.edge.tile)} {cursor.edge.wall}
        {under && ` · ${all.find(({ key }) => key === under)?.label}`}
      </p>
    </>
  );
}
