/** A page for tests, which is not shipped: the game's view alone, filling the window. */

import { Color, LinearSRGBColorSpace, type Mesh, MeshBasicMaterial } from "three";
import type { Scene, Situation } from "../src/tasks/hunt/protocol";
import { createView, type View } from "../src/tasks/hunt/scene";

/** A code for each object. Few mixtures of two codes, as on a smoothed edge, are a code themselves. */
function codeOf(index: number): number {
  return Math.imul(index + 1, 0x9e3779b1) >>> 8;
}

class Harness {
  readonly view: View;
  private frames = 0;

  constructor(scene: Scene, situation: Situation) {
    Object.assign(document.body.style, { position: "fixed", inset: "0", margin: "0", background: "#111" });
    this.view = createView(document.body, scene, situation, { onFrame: () => this.frames++ });
  }

  nextFrame(): Promise<number> {
    return new Promise(requestAnimationFrame);
  }

  /** Moves to a situation from rest, and returns how many frames were drawn until the view was at rest again. */
  async play(situation: Situation): Promise<number> {
    const start = await this.rest();
    this.view.setSituation(situation);
    return (await this.rest()) - start;
  }

  private async rest(): Promise<number> {
    for (let before = -1; before !== this.frames; await this.nextFrame()) before = this.frames;
    return this.frames;
  }

  /** Paints each object in its code and the building black, and removes shadows and halos. */
  paintIds() {
    const { stage } = this.view;
    const paint = (mesh: Mesh, code: number) => {
      mesh.material = new MeshBasicMaterial({ color: new Color().setHex(code, LinearSRGBColorSpace) });
    };
    const owners = new Map([...stage.objects.values()].map((object, index) => [object, codeOf(index)]));
    owners.set(stage.architecture, 0);
    for (const part of stage.parts()) {
      let code: number | undefined;
      part.traverseAncestors((ancestor) => {
        code ??= owners.get(ancestor);
      });
      if (code === undefined) part.removeFromParent();
      else paint(part, code);
    }
  }

  /** Draws a situation, and returns the canvas's pixels as 0xRRGGBB. */
  pixels(situation: Situation): Uint32Array {
    this.view.setSituation(situation, false);
    this.view.draw();
    const gl = this.view.canvas.getContext("webgl2") as WebGL2RenderingContext;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const bytes = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    const [data, pixels] = [new DataView(bytes.buffer), new Uint32Array(width * height)];
    for (let n = 0; n < pixels.length; n++) pixels[n] = data.getUint32(4 * n) >>> 8;
    return pixels;
  }

  /** The colour that `paintIds` gives each object. */
  codes(): Record<string, number> {
    return Object.fromEntries([...this.view.stage.objects.keys()].map((id, index) => [id, codeOf(index)]));
  }

  /** The share of the frame that each object covers, once `paintIds` has been called. */
  shares(situation: Situation): Record<string, number> {
    const pixels = this.pixels(situation);
    const counts = new Map<number, number>();
    for (let start = 0, end = 1; start < pixels.length; start = end++) {
      const code = pixels[start] as number;
      while (pixels[end] === code) end++;
      counts.set(code, (counts.get(code) ?? 0) + end - start);
    }
    const ids = [...this.view.stage.objects.keys()];
    return Object.fromEntries(ids.map((id, index) => [id, (counts.get(codeOf(index)) ?? 0) / pixels.length]));
  }
}

Object.assign(window, { Harness });
