import type { Pointers } from "../protocol";
import { POINTER_CUE } from "../scene/cues";
import { centre, type Point } from "./layout";

const ARROW = "M0,-15L12,-1H4.5V14H-4.5V-1H-12z";
const FRAME = "M-12,-12H12V12H-12zM-9,-9V9H9V-9z";

/** The arrow and the highlight that the player is shown. `places` holds each object's point on the map. */
export function PointerMarks({ pointers, places }: { pointers: Pointers; places: Map<string, Point> }) {
  const { arrow, highlight } = pointers;
  const place = places.get(highlight ?? "");
  return (
    <g fill={POINTER_CUE.fill} stroke={POINTER_CUE.ink} stroke-width={1.25} stroke-linejoin="round">
      {arrow && (
        <path
          class="map-arrow"
          d={ARROW}
          transform={`translate(${centre([arrow.x, arrow.y])}) rotate(${arrow.heading})`}
        >
          <title>The instruction's arrow</title>
        </path>
      )}
      {place && (
        <path class="map-highlight" d={FRAME} transform={`translate(${place})`}>
          <title>{`The instruction highlights ${highlight}`}</title>
        </path>
      )}
    </g>
  );
}
