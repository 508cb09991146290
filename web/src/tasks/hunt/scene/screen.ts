/** The canvas: the largest 16:10 rectangle that fits its container, drawn as finely as the machine can afford. */

import { type Camera, LinearMipmapNearestFilter, LinearSRGBColorSpace, WebGLRenderer } from "three";
import { ASPECT } from "./dimensions";
import type { Stage } from "./stage";

/** The most pixels across: for a still picture, and for a moving one on a slow machine. */
const WIDEST = { sharp: 2048, draft: 640 };
/** A machine is slow once this many frames in a row have each taken this many seconds. */
const SLOW = { frames: 6, seconds: 0.045 };

let graphics: "none" | "software" | "hardware" | undefined;

function probe(): typeof graphics {
  if (graphics) return graphics;
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return "none";
  const name = gl.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  graphics = /swiftshader|llvmpipe|software|basic render/i.test(name) ? "software" : "hardware";
  return graphics;
}

export function webglAvailable(): boolean {
  return probe() !== "none";
}

export class Screen {
  readonly canvas = document.createElement("canvas");
  private readonly software = probe() === "software";
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: !this.software });
  private width = 0;
  private slow = this.software;
  private slowFrames = 0;
  private timed = { frames: 0, seconds: 0 };

  constructor(
    private readonly container: HTMLElement,
    private readonly stage: Stage,
    private readonly camera: Camera,
  ) {
    // Textures and vertex colours are already as the display wants them, so no pixel needs converting.
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    // All is uploaded and compiled now, so that nothing stutters when it first comes into view.
    for (const map of new Set(stage.parts().flatMap(({ material }) => material.map ?? []))) {
      if (this.software) map.minFilter = LinearMipmapNearestFilter;
      else map.anisotropy = 8;
      this.renderer.initTexture(map);
    }
    this.renderer.compile(stage.root, camera);
    Object.assign(this.canvas.style, { position: "absolute", inset: "0", margin: "auto" });
    if (getComputedStyle(container).position === "static") container.style.position = "relative";
    container.append(this.canvas);
  }

  /** Follows the container's size, and returns whether that had changed. */
  fit(): boolean {
    const width = Math.floor(Math.min(this.container.clientWidth, this.container.clientHeight * ASPECT));
    if (width === this.width) return false;
    this.width = width;
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${width / ASPECT}px` });
    return true;
  }

  draw(moving: boolean) {
    const widest = moving && this.slow ? WIDEST.draft : WIDEST.sharp;
    const pixels = Math.max(Math.round(Math.min(this.width * devicePixelRatio, widest)), 2);
    const rows = Math.round(pixels / ASPECT);
    if (pixels !== this.canvas.width || rows !== this.canvas.height)
      this.renderer.setSize(pixels, rows, false);
    this.renderer.render(this.stage.root, this.camera);
  }

  /** Records the time between two frames of one movement. */
  time(seconds: number) {
    // A long gap is a hidden tab.
    if (seconds > 2) return;
    this.timed.frames += 1;
    this.timed.seconds += seconds;
    this.slowFrames = seconds > SLOW.seconds ? this.slowFrames + 1 : 0;
    this.slow ||= this.slowFrames >= SLOW.frames;
  }

  takeFrameRate(): number | null {
    const { frames, seconds } = this.timed;
    this.timed = { frames: 0, seconds: 0 };
    return seconds > 0 ? frames / seconds : null;
  }

  dispose() {
    this.renderer.dispose();
    // Losing the context frees every texture and buffer at once.
    this.renderer.forceContextLoss();
    this.canvas.remove();
  }
}
