import "./map.css";
import { useMemo } from "preact/hooks";
import type { Button, Effect, Pointers, Pose, Scene, Situation } from "../protocol";
import { COLOUR_CUES } from "../scene/cues";
import {
  along,
  BUTTON_SIZE,
  centre,
  furniturePlace,
  type Point,
  placeOf,
  placesOf,
  square,
  towards,
  UNIT,
  viewBox,
  walls,
} from "./layout";
import { PointerMarks } from "./PointerMarks";

export interface WorldMapProps {
  scene: Scene;
  situation: Situation;
  /** Without these the map shows nothing that the player could not see. */
  effects?: readonly Effect[];
  /** A way to draw from tile to tile, such as a plan or a trail. */
  route?: readonly Pose[];
  /** The id of an object to ring. */
  marked?: string | null;
  /** The arrow and the highlight that the player is shown. */
  pointers?: Pointers;
}

function Label({ at: [x, y], kind = "", children }: { at: Point; kind?: string; children: string }) {
  return (
    <text x={x} y={y} class={`map-label ${kind}`}>
      {children}
    </text>
  );
}

function ButtonMark({ button, effects }: { button: Button; effects: readonly Effect[] }) {
  const { fill, ink } = COLOUR_CUES[button.colour];
  const does = effects.filter((effect) => effect.button === button.id);
  const half = BUTTON_SIZE / 2;
  return (
    <g transform={`translate(${placeOf(button)})`} class="map-button">
      <title>
        {[`${button.id}: ${button.colour}`, ...does.map((e) => `${e.kind} ${e.target ?? ""}`)].join(", ")}
      </title>
      <rect x={-half} y={-half} width={BUTTON_SIZE} height={BUTTON_SIZE} rx={3} fill={fill} />
      <text fill={ink}>{button.id.slice(1)}</text>
      {does.some((effect) => effect.kind === "alarm") && (
        <path class="map-danger" d={`M${half},${-half - 5}l5,9h-10z`} />
      )}
    </g>
  );
}

function Floor({ scene }: { scene: Scene }) {
  return (
    <>
      {scene.rooms.map((room, index) => (
        <path key={room.id} class={`map-room map-room-${index % 3}`} d={room.tiles.map(square).join("")}>
          <title>{room.name}</title>
        </path>
      ))}
      <path class="map-wall" d={walls(scene)} />
      {scene.landmarks.map((landmark) => (
        <Label key={landmark.id} at={furniturePlace(landmark)}>
          {landmark.kind}
        </Label>
      ))}
    </>
  );
}

/** It fills its parent's width, and no more than its height. North is up. */
export function WorldMap({
  scene,
  situation,
  effects = [],
  route = [],
  pointers = {},
  marked,
}: WorldMapProps) {
  const [box, places, floor] = useMemo(
    () => [viewBox(scene), placesOf(scene), <Floor scene={scene} />] as const,
    [scene],
  );
  const { pose } = situation;
  const ring = places.get(marked ?? "");
  const safe = situation.safe_open ? "open" : situation.picture_aside ? "shut" : "hidden";
  return (
    <svg class="map" viewBox={box} role="img" aria-label={`Map. The player is at ${pose.x}, ${pose.y}.`}>
      {floor}
      {scene.alarm_tiles.map(({ id, tile }) => (
        <g key={id} class="map-alarm" data-id={id} data-armed={situation.armed_tiles.includes(id)}>
          <title>{`${id}: ${situation.armed_tiles.includes(id) ? "armed" : "disarmed"}`}</title>
          <rect x={centre(tile)[0] - 16} y={centre(tile)[1] - 16} width={32} height={32} rx={3} />
          <Label at={centre(tile)}>{id}</Label>
        </g>
      ))}
      {effects.map(({ button, kind, target }) => {
        const [from, to] = [places.get(button), places.get(target ?? "")];
        return from && to && <path key={button + kind + target} class="map-wire" d={`M${from}L${to}`} />;
      })}
      <polyline class="map-route" points={route.map(({ x, y }) => centre([x, y])).join(" ")} />
      {scene.doors.map((door) => (
        <g
          key={door.id}
          class="map-door"
          data-id={door.id}
          data-open={situation.open_doors.includes(door.id)}
        >
          <title>{`${door.id}: ${situation.open_doors.includes(door.id) ? "open" : "closed"}`}</title>
          <path d={along(door, UNIT / 2 - 2)} />
          <Label at={towards(door, 7)} kind="map-name">
            {door.id}
          </Label>
        </g>
      ))}
      <g class="map-safe">
        <title>{`safe: ${safe}`}</title>
        <path d={along(scene.safe, 14)} />
        <Label at={towards(scene.safe, scene.safe.wall.endsWith("th") ? 7 : -7)} kind="map-name">
          {situation.safe_open ? "open" : situation.picture_aside ? "safe" : "picture"}
        </Label>
      </g>
      {scene.buttons.map((button) => (
        <ButtonMark key={button.id} button={button} effects={effects} />
      ))}
      <PointerMarks pointers={pointers} places={places} />
      {ring && <circle class="map-ring" cx={ring[0]} cy={ring[1]} r={14} />}
      <path
        class="map-player"
        d="M0,-12L9,10L0,5L-9,10z"
        transform={`rotate(${pose.heading})`}
        style={{ translate: `${centre([pose.x, pose.y]).join("px ")}px` }}
      />
    </svg>
  );
}
