/** Textures are painted on a canvas when a world is built, so that the page downloads none. */

import { CanvasTexture } from "three";

export type Pen = CanvasRenderingContext2D;

/** `draw` works in `units` across, whatever the number of pixels. */
export function paint(width: number, height: number, units: number, draw: (pen: Pen) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // Painting in main memory is much quicker where the graphics card is emulated.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  pen.scale(width / units, width / units);
  draw(pen);
  return new CanvasTexture(canvas);
}

export function rect(pen: Pen, style: string | CanvasGradient, x: number, y: number, w: number, h: number) {
  pen.fillStyle = style;
  pen.fillRect(x, y, w, h);
}

/** Fills an SVG path. */
export function shape(pen: Pen, style: string | CanvasGradient, path: string) {
  pen.fillStyle = style;
  pen.fill(new Path2D(path));
}

export function disc(pen: Pen, style: string | CanvasGradient, x: number, y: number, radius: number) {
  pen.fillStyle = style;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Spreads colours evenly along a gradient. */
export function blend(gradient: CanvasGradient, ...colours: string[]): CanvasGradient {
  for (const [index, colour] of colours.entries())
    gradient.addColorStop(index / (colours.length - 1), colour);
  return gradient;
}

/** Edges that make a rectangle look raised, or sunken if `depth` is negative. */
export function bevel(pen: Pen, x: number, y: number, w: number, h: number, depth: number) {
  const [upper, lower] = depth > 0 ? ["#ffffff30", "#00000040"] : ["#00000040", "#ffffff30"];
  const edge = Math.abs(depth);
  rect(pen, upper, x, y, w, edge);
  rect(pen, upper, x, y + edge, edge, h - edge);
  rect(pen, lower, x + edge, y + h - edge, w - edge, edge);
  rect(pen, lower, x + w - edge, y + edge, edge, h - 2 * edge);
}

/** Numbers from 0 to 1 that are the same for every player. */
export function seeded(seed: number): () => number {
  let state = 48_271 * (seed + 7);
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Faint light and dark marks of size `mark` over an area: long ones make wood, short ones stone or cloth. */
export function grain(
  pen: Pen,
  area: [number, number, number, number],
  mark: [number, number],
  count: number,
) {
  const [x, y, w, h] = area;
  const random = seeded(Math.round(x * 31 + y * 17 + count));
  for (let n = 0; n < count; n++) {
    const [across, down] = [mark[0] * (0.4 + 0.6 * random()), mark[1] * (0.4 + 0.6 * random())];
    const style = n % 2 ? "#ffffff09" : "#0000000b";
    rect(pen, style, x + random() * (w - across), y + random() * (h - down), across, down);
  }
}
