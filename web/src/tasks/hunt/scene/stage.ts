/** A world as three.js objects, and how each follows the situation. It has no camera, so any can look at it. */

import { Group, Mesh, type MeshBasicMaterial, type Object3D, Scene as ThreeScene } from "three";
import { type Button, type Edge, PICTURE, SAFE, type Situation, TROPHY } from "../protocol";
import { buildArchitecture } from "./architecture";
import { BUTTON, DOOR_HEIGHT, LINTEL, PICTURE_BOX, SAFE_BOX, slotPosition } from "./dimensions";
import { buildAlarmTile, buildButton, buildDoor, buildHalo, paintHalo, paintRays } from "./fixtures";
import { buildFurniture } from "./furniture";
import { ease, Slider } from "./motion";
import { type Plan, wallFrame } from "./plan";
import { buildPicture, buildSafe, buildTrophy } from "./treasure";

type Part = Mesh<Mesh["geometry"], MeshBasicMaterial>;

export class Stage {
  readonly root = new ThreeScene();
  /** Everything that has an id. Each is also named by it. */
  readonly objects = new Map<string, Object3D>();
  readonly architecture: Group;
  private readonly followers = new Map<Slider, (situation: Situation) => boolean>();
  private readonly presses = new Map<string, Slider>();
  private readonly halos = new Map<string, Part>();
  private readonly haloMaps = { reachable: paintHalo(false), selected: paintHalo(true) };

  constructor(plan: Plan) {
    const { scene } = plan;
    this.architecture = buildArchitecture(plan);
    this.root.add(this.architecture);
    const buttons = new Map<string, Part>();
    for (const button of scene.buttons) {
      const model = buttons.get(button.colour) ?? buildButton(button.colour);
      buttons.set(button.colour, model);
      this.addButton(button, new Mesh(model.geometry, model.material.clone()));
    }
    for (const landmark of scene.landmarks) {
      const [piece, shadow] = buildFurniture(landmark.kind);
      this.mount(landmark).add(this.named(landmark.id, piece), shadow);
    }
    for (const door of scene.doors) {
      const { frame, leaf } = buildDoor();
      this.mount(door).add(this.named(door.id, frame, leaf));
      this.follow(
        0.6,
        (now) => now.open_doors.includes(door.id),
        (open) => {
          leaf.position.y = ease(open) * (DOOR_HEIGHT - LINTEL);
          leaf.visible = open < 1;
        },
      );
    }
    for (const { id, tile } of scene.alarm_tiles) {
      const { armed, disarmed, glow } = buildAlarmTile();
      this.mount({ tile, wall: "north" }).add(this.named(id, disarmed, armed), glow);
      this.follow(
        0.35,
        (now) => now.armed_tiles.includes(id),
        (on) => {
          for (const part of [armed, glow]) {
            part.material.opacity = on;
            part.visible = on > 0;
          }
        },
      );
    }
    this.addTreasure(scene.safe);
  }

  show(situation: Situation, animate: boolean) {
    for (const [slider, isOn] of this.followers) slider.set(isOn(situation), animate);
  }

  press(id: string) {
    this.presses.get(id)?.pulse();
  }

  highlight(ids: readonly string[], selectedId: string | null) {
    for (const [id, halo] of this.halos) {
      halo.visible = ids.includes(id);
      if (id === TROPHY) continue;
      halo.material.map = id === selectedId ? this.haloMaps.selected : this.haloMaps.reachable;
      halo.renderOrder = Number(id === selectedId);
    }
  }

  /** Returns whether anything is still moving. */
  advance(elapsed: number): boolean {
    return [...this.followers.keys(), ...this.presses.values()].filter((s) => s.advance(elapsed)).length > 0;
  }

  /** Every mesh, whether shown or not. */
  parts(): Part[] {
    return this.root.getObjectsByProperty("isMesh", true) as Part[];
  }

  private addButton(button: Button, mesh: Part) {
    const halo = buildHalo(BUTTON.size, this.haloMaps.reachable);
    const [x, y] = slotPosition(button.slot);
    mesh.position.set(x, y, 0);
    halo.position.set(x, y, 0.011);
    this.mount(button).add(this.named(button.id, mesh), halo);
    this.halos.set(button.id, halo);
    const press = new Slider(0.4, (down) => {
      const sunk = ease(2 * down);
      // Seen head on, only the change of size shows that it sinks.
      mesh.scale.set(1 - 0.12 * sunk, 1 - 0.12 * sunk, 1 - 0.55 * sunk);
      mesh.material.color.setScalar(1.1 + 0.9 * ease(down));
    });
    this.presses.set(button.id, press);
  }

  private addTreasure(edge: Edge) {
    const [picture, trophy, halo] = [buildPicture(), buildTrophy(), buildHalo(SAFE_BOX.width, paintRays())];
    const { body, door, wheel } = buildSafe();
    const safe = this.named(SAFE, body, door);
    const prize = this.named(TROPHY, trophy);
    const niche = new Group().add(safe, prize, halo);
    niche.position.set(SAFE_BOX.x, SAFE_BOX.y, 0);
    halo.position.z = 0.036;
    this.halos.set(TROPHY, halo);
    this.mount(edge).add(this.named(PICTURE, picture), niche);
    this.follow(
      0.9,
      (now) => now.picture_aside,
      (aside) => {
        picture.position.set(PICTURE_BOX.x + PICTURE_BOX.slide * ease(aside), PICTURE_BOX.y, 0);
        niche.visible = aside > 0;
      },
    );
    this.follow(
      1.2,
      (now) => now.picture_aside && now.safe_open,
      (open) => {
        wheel.rotation.z = -Math.PI * ease(2 * open);
        door.position.y = (SAFE_BOX.height - 0.055) * ease(2 * open - 0.8);
        prize.visible = open > 0.4;
        halo.scale.setScalar(ease(5 * open - 4) + 0.001);
        // Flattened, so that it stays behind the eye of a player who turns their back on it.
        prize.scale.z = 0.08 + 0.42 * ease(5 * open - 4);
      },
    );
    this.follow(
      1.1,
      (now) => now.trophy_taken,
      (taken) => {
        const lift = ease(1.6 * taken);
        trophy.position.set(-SAFE_BOX.x * lift, -0.02 - 0.05 * lift, 0.08 + 0.9 * lift);
        trophy.rotation.y = 2 * Math.PI * lift;
        trophy.scale.setScalar(1 - ease(6 * taken - 5));
        trophy.visible = taken < 1;
        halo.material.opacity = 1 - taken;
      },
    );
  }

  /** Returns a new group in the axes of a wall. */
  private mount(edge: Edge): Group {
    const group = new Group();
    group.applyMatrix4(wallFrame(edge));
    this.root.add(group);
    return group;
  }

  private named(id: string, ...parts: Object3D[]): Group {
    const group = new Group().add(...parts);
    group.name = id;
    this.objects.set(id, group);
    return group;
  }

  private follow(duration: number, isOn: (situation: Situation) => boolean, show: (value: number) => void) {
    this.followers.set(new Slider(duration, show), isOn);
  }
}
