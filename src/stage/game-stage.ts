import {
  HemisphereLight,
  Scene,
  Vector3,
  type Camera,
  type DirectionalLight,
  type Mesh,
  type MeshLambertMaterial,
  type PerspectiveCamera,
  type PlaneGeometry,
  type WebGLRenderer,
} from 'three';
import { createSimulation, type Capsule, type Entity, type Simulation, type Transform } from '../index.js';
import { Floor } from './floor.js';
import { checkOption, checkOptions, type StageOptions } from './options.js';
import { addSky } from './sky.js';
import { centreShadows, createSun } from './sun.js';
import {
  createCamera,
  createRenderer,
  fillWindow,
  fitCamera,
  fitRenderer,
  HIGHEST_PIXEL_RATIO,
} from './viewport.js';

const point = /* @__PURE__ */ new Vector3();

/** What a game is drawn with, and the loop that runs it. */
export class GameStage<E extends Entity = Entity, Lens extends Camera = PerspectiveCamera> {
  /** What draws. */
  readonly renderer: WebGLRenderer;
  /** The renderer's element. Give it to `thirdPerson` as its `element`. */
  readonly canvas: HTMLCanvasElement;
  /** What is drawn. The sky is its `background` and its `fog`. */
  readonly scene: Scene;
  /** What the loop updates. */
  readonly sim: Simulation<E>;
  /** It follows the hero, and shines from its `position` to its `target`. Undefined with `sun: false`. */
  readonly sun: DirectionalLight | undefined;
  /** The light of the sky, which fills the shadows. Undefined with `sun: false`. */
  readonly skyLight: HemisphereLight | undefined;
  /** The part of the floor that is drawn. Undefined without `floor: true`. */
  readonly floor: Mesh<PlaneGeometry, MeshLambertMaterial> | undefined;
  /** What the scene is seen through. Assign another at any time. */
  camera: Lens;
  /** The first half of a frame, given its length in seconds. Replace it to run the simulation your own way. */
  update = (seconds: number): void => this.sim.update(seconds);
  /** The second half of a frame. Replace it to draw your own way, as with post-processing. */
  render = (): void => this.renderer.render(this.scene, this.camera);
  /** Called after the renderer and the camera have been fitted to a new size, in CSS pixels. */
  onResize: ((width: number, height: number) => void) | undefined;
  /** Called on a tick that leaves the hero below `killHeight`. It stands the hero where it was spawned. */
  respawn = (hero: E & Capsule): void => {
    const { position, rotation } = this.spawnPoints.get(hero)!;
    hero.ragdoll?.getUp({ clip: false, fade: 0 });
    hero.controller.teleport(position, rotation);
  };

  private readonly characters: { readonly entities: readonly Capsule[] };
  private readonly spawnPoints = new WeakMap<object, Transform>();
  private readonly removers: (() => void)[] = [];
  private readonly ground: Floor | undefined;
  private readonly limits: { shadowRange: number; killHeight: number };
  private readonly ownsRenderer: boolean;
  private chosen: (E & Capsule) | null | undefined;
  private fitted: Camera | undefined;
  private lastTime: number | undefined;
  private isRunning = false;

  /** @internal */
  constructor(sim: Simulation<E>, scene: Scene, renderer: WebGLRenderer, options: StageOptions<E>) {
    const { sky = true, sun = true, floor = false, shadowRange = 12, killHeight = -50 } = options;
    const { removers } = this;
    this.sim = sim;
    this.scene = scene;
    this.renderer = renderer;
    this.canvas = renderer.domElement;
    this.camera = (options.camera ?? createCamera()) as Lens;
    this.limits = { shadowRange, killHeight };
    this.ownsRenderer = !options.renderer;

    if (sky) removers.push(addSky(scene, sky === true ? {} : sky));
    if (sun) {
      const lights = [
        (this.sun = createSun()),
        (this.skyLight = new HemisphereLight(0xcfe2ff, 0xd9c8b0, 1.75)),
      ];
      scene.add(...lights);
      removers.push(() => lights.forEach((light) => light.removeFromParent().dispose()));
    }
    if (floor) {
      const ground = (this.ground = new Floor(sim.physics, sim.rapier));
      scene.add((this.floor = ground.mesh));
      removers.push(() => ground.disposeMesh());
      removers.push(() => sim.disposed || ground.removeCollider());
    }
    if (!this.canvas.isConnected) {
      fillWindow(this.canvas);
      removers.push(() => this.canvas.remove());
    }

    const characters = (sim as unknown as Simulation).world.with('controller', 'control', 'transform');
    const noteSpawn = (entity: Capsule): void => {
      const { position, rotation } = entity.transform;
      this.spawnPoints.set(entity, { position: position.clone(), rotation: rotation.clone() });
    };
    this.characters = characters;
    characters.entities.forEach(noteSpawn);
    const observer = new ResizeObserver(() => {
      this.resize();
      // Resizing wipes the canvas after this frame was drawn, which would flash.
      if (this.lastTime !== undefined) this.render();
    });
    observer.observe(this.canvas);
    removers.push(
      characters.onEntityAdded.subscribe((entity) => this.spawnPoints.has(entity) || noteSpawn(entity)),
      sim.addSystem('afterPhysics', () => this.catchHero()),
      () => observer.disconnect(),
    );
    if (!options.sim) removers.push(() => sim.dispose());
    if (this.ownsRenderer) removers.push(() => renderer.dispose());
    this.resize();
    this.start();
  }

  /** Whom the shadows follow, and who respawns. Null for nobody. Default, and once it is removed: the first character. */
  get hero(): (E & Capsule) | null {
    const { chosen } = this;
    if (chosen === null || (chosen && this.sim.world.has(chosen))) return chosen;
    return (this.chosen = this.characters.entities[0] as (E & Capsule) | undefined) ?? null;
  }

  set hero(hero: Capsule | null) {
    if (hero !== null && !this.characters.entities.includes(hero)) {
      throw new TypeError(
        "The stage's hero is no character of its simulation. Give the result of sim.spawn().",
      );
    }
    this.chosen = hero as (E & Capsule) | null;
  }

  /** How far from the hero shadows are drawn, in metres. */
  get shadowRange(): number {
    return this.limits.shadowRange;
  }

  set shadowRange(metres: number) {
    checkOption('shadowRange', metres);
    this.limits.shadowRange = metres;
  }

  /** The height below which the hero respawns, in metres. */
  get killHeight(): number {
    return this.limits.killHeight;
  }

  set killHeight(metres: number) {
    checkOption('killHeight', metres);
    this.limits.killHeight = metres;
  }

  /** Starts the loop again after `stop`. */
  start(): void {
    this.checkAlive('start');
    if (this.isRunning) return;
    this.isRunning = true;
    this.renderer.setAnimationLoop((time) => {
      const seconds = (time - (this.lastTime ?? time)) / 1000;
      this.lastTime = time;
      if (this.sim.disposed) this.stop();
      else this.frame(seconds);
    });
  }

  /** Stops the loop, so that your own can call `frame`. */
  stop(): void {
    if (this.isRunning) this.renderer.setAnimationLoop(null);
    this.isRunning = false;
    this.lastTime = undefined;
  }

  /** Runs one frame of `seconds`: `update`, then the sun and the floor, then `render`. */
  frame(seconds: number): void {
    this.checkAlive('frame');
    this.update(seconds);
    if (this.removers.length === 0) return; // A system disposed of the stage.
    const { sun, hero, camera } = this;
    if (camera !== this.fitted) this.resize();
    if (sun) {
      const centre = hero?.object3d?.getWorldPosition(point) ?? hero?.transform.position;
      centreShadows(sun, centre ?? sun.target.position, this.shadowRange);
    }
    this.ground?.centreOn(camera.getWorldPosition(point));
    this.render();
  }

  /** Stops the loop, and frees what the stage made. What you brought is left as it was. */
  dispose(): void {
    this.stop();
    for (const remove of this.removers.splice(0)) remove();
  }

  private resize(): void {
    const { renderer, camera } = this;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0 || height === 0) return; // It is hidden.
    if (this.ownsRenderer) renderer.setPixelRatio(Math.min(devicePixelRatio, HIGHEST_PIXEL_RATIO));
    fitRenderer(renderer, width, height);
    fitCamera((this.fitted = camera), width / height);
    this.onResize?.(width, height);
  }

  private catchHero(): void {
    const { hero } = this;
    if (hero && hero.transform.position.y < this.killHeight) this.respawn(hero);
  }

  private checkAlive(method: string): void {
    if (this.removers.length === 0)
      throw new Error(`${method}() was called after dispose(). Create a new stage.`);
  }
}

/**
 * Makes a renderer, a camera, a sky, a sun and a simulation, keeps them fitted to the page, and starts the loop.
 *
 * @example
 * const { sim, camera, canvas } = await createStage({ floor: true });
 * const hero = sim.spawn({ character: await loadMannequin() });
 * thirdPerson(sim, hero, { camera, element: canvas });
 */
export async function createStage<E extends Entity = Entity, Lens extends Camera = PerspectiveCamera>(
  options: StageOptions<E> & { camera?: Lens } = {},
): Promise<GameStage<E, Lens>> {
  checkOptions(options);
  const renderer = options.renderer ?? createRenderer(options.canvas);
  const scene = options.scene ?? new Scene();
  const sim = options.sim ?? (await createSimulation<E>({ scene }));
  return new GameStage(sim, scene, renderer, options);
}
