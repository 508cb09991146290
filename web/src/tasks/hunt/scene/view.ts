import { Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import type { Pointers, Scene, Situation } from "../protocol";
import { PlayerCamera, type Rect } from "./camera";

import { type Mover, Slider, Walk } from "./motion";
import { Plan } from "./plan";
import { PointerMarks } from "./pointers";
import { Screen } from "./screen";
import { Stage } from "./stage";

export interface ViewOptions {
  /** Jump instead of moving. The default is the browser's own setting. */
  reducedMotion?: boolean;
  /** Gives the camera's pose for every frame, in place of the situation. Call `wake` when it sets off. */
  mover?: Mover;
  /** Called after each frame is drawn. */
  onFrame?: () => void;
  /** Called when the browser takes the graphics context away, and when it gives it back. */
  onContextChange?: (available: boolean) => void;
}

/** Adds a canvas to `container`, which must get its size from the page and not from its content. */
export function createView(
  container: HTMLElement,
  scene: Scene,
  situation: Situation,
  options: ViewOptions = {},
) {
  return new View(container, scene, situation, options);
}

/** What the player sees. It draws only while something changes. */
export class View {
  readonly canvas: HTMLCanvasElement;
  readonly stage: Stage;
  private readonly plan: Plan;
  private readonly walk: Walk;
  private readonly mover: Mover;
  private readonly camera = new PlayerCamera();
  private readonly screen: Screen;
  private readonly resizes = new ResizeObserver(() => this.fit());
  private readonly listeners = new AbortController();
  private readonly calm = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly siren: Slider;
  private readonly marks: PointerMarks;
  private readonly recoil = new Slider(0.22, (left) => {
    this.lean = 0.045 * Math.sin(Math.PI * left) * this.leanDirection;
  });
  private lean = 0;
  private leanDirection = 1;
  private request = 0;
  private lastFrame = 0;
  private highlighted = "";

  constructor(
    container: HTMLElement,
    scene: Scene,
    private situation: Situation,
    private readonly options: ViewOptions,
  ) {
    this.plan = new Plan(scene);
    this.stage = new Stage(this.plan);
    this.walk = new Walk(situation.pose);
    this.mover = options.mover ?? this.walk;
    this.siren = this.addSiren();
    this.marks = new PointerMarks(scene, this.stage);
    this.screen = new Screen(container, this.stage, this.camera.lens);
    this.canvas = this.screen.canvas;
    for (const [event, available] of [
      ["webglcontextlost", false],
      ["webglcontextrestored", true],
    ] as const) {
      const changed = () => {
        options.onContextChange?.(available);
        this.wake();
      };
      this.canvas.addEventListener(event, changed, { signal: this.listeners.signal });
    }
    this.stage.show(situation, false);
    this.resizes.observe(container);
    this.fit();
  }

  /** Shows a situation. Any pose will do, on the grid or off it. */
  setSituation(situation: Situation, animate = true) {
    if (animate && JSON.stringify(situation) === JSON.stringify(this.situation)) return;
    this.situation = situation;
    if (this.mover === this.walk) this.walk.go(situation.pose, animate && this.moves);
    this.stage.show(situation, animate && this.moves);
    this.marks.show(situation);
    this.wake();
  }

  /** Shows an instruction's arrow and highlight in place of the last. */
  setPointers(pointers: Pointers = {}, animate = true) {
    if (this.marks.point(pointers, this.situation, animate && this.moves)) this.wake();
  }

  /** How many times faster than life the poses of a free walk arrive, as in a replay. */
  setPace(pace: number) {
    this.walk.pace = pace;
  }

  /** Shows that a step was blocked. */
  bump(direction: "forward" | "backward" = "forward") {
    if (!this.moves) return;
    this.leanDirection = direction === "forward" ? 1 : -1;
    this.recoil.pulse();
    this.wake();
  }

  pressButton(id: string) {
    this.stage.press(id);
    this.wake();
  }

  /** Floods the view with red, slowly enough to be safe for people who are sensitive to flashes. */
  alarm() {
    this.siren.pulse();
    this.wake();
  }

  /** Marks the buttons, or the trophy, that can be clicked, and one of them more boldly. */
  setReachable(ids: readonly string[], selectedId: string | null = null) {
    const highlighted = JSON.stringify([ids, selectedId]);
    if (highlighted === this.highlighted) return;
    this.highlighted = highlighted;
    this.stage.highlight(ids, selectedId);
    this.wake();
  }

  /** The id of the object under a point of the window, at any distance. */
  pick(clientX: number, clientY: number): string | null {
    return this.camera.pick(this.stage, this.canvas.getBoundingClientRect(), clientX, clientY);
  }

  /** Where in the window an object is, as last drawn, whether or not a wall hides it. */
  screenRect(id: string): Rect | null {
    const object = this.stage.objects.get(id);
    return object ? this.camera.bounds(object, this.canvas.getBoundingClientRect()) : null;
  }

  /** Frames a second while things moved since the last call, or null if nothing did. */
  takeFrameRate(): number | null {
    return this.screen.takeFrameRate();
  }

  /** Draws at once. The canvas can be read until the browser next paints. */
  draw(moving = false) {
    const { pose } = this.mover;
    const [x, y] = this.plan.eye(pose, this.situation.open_doors);
    const heading = (pose.heading * Math.PI) / 180;
    this.camera.place([x + this.lean * Math.sin(heading), y + this.lean * Math.cos(heading)], pose.heading);
    this.screen.draw(moving);
    this.options.onFrame?.();
  }

  dispose() {
    cancelAnimationFrame(this.request);
    this.listeners.abort();
    this.resizes.disconnect();
    this.screen.dispose();
  }

  private get moves(): boolean {
    return !(this.options.reducedMotion ?? this.calm.matches);
  }

  private addSiren(): Slider {
    const material = new MeshBasicMaterial({ color: "#ff1500", transparent: true, depthTest: false });
    const veil = new Mesh(new PlaneGeometry(1, 1).translate(0, 0, -0.1), material);
    veil.renderOrder = 2;
    this.stage.root.add(this.camera.lens.add(veil));
    return new Slider(1.8, (left) => {
      material.opacity = 0.55 * (this.moves ? Math.sin(2 * Math.PI * left) ** 2 : left);
      veil.visible = left > 0;
    });
  }

  private fit() {
    if (this.screen.fit()) this.draw();
  }

  /** Draws frames until nothing moves any more. */
  wake() {
    if (this.request || this.listeners.signal.aborted) return;
    this.lastFrame = performance.now();
    this.request = requestAnimationFrame(() => this.frame(false));
  }

  private frame(continued: boolean) {
    const now = performance.now();
    const elapsed = (now - this.lastFrame) / 1000;
    this.lastFrame = now;
    if (continued) this.screen.time(elapsed);
    const moving = [this.mover, this.stage, this.recoil, this.siren, this.marks].filter((each) =>
      each.advance(elapsed),
    );
    this.request = moving.length ? requestAnimationFrame(() => this.frame(true)) : 0;
    this.draw(moving.includes(this.mover));
  }
}
