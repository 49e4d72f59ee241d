import { ColliderDesc, RigidBodyDesc, type RigidBody } from '@dimforge/rapier3d-compat';
import { createSimulation, type Capsule, type Simulation, type SimulationOptions } from 'surefoot';
import { BoxGeometry, Euler, Quaternion, Vector3 } from 'three';
import { onTestFinished } from 'vitest';

export type Triple = [number, number, number];

export interface Block {
  size: Triple;
  at: Triple;
  turn?: Triple;
}

export const BUILDS = ['boxes', 'mesh'] as const;
export const DRIVES = ['input', 'root motion'] as const;
export type Build = (typeof BUILDS)[number];
export type Drive = (typeof DRIVES)[number];
export const BUILDS_AND_DRIVES = BUILDS.flatMap((build) => DRIVES.map((drive) => [build, drive] as const));

export const FLOOR: Block = { size: [200, 1, 200], at: [0, -0.5, 0] };

export const vector = (x = 0, y = 0, z = 0) => new Vector3(x, y, z);
export const radians = (degrees: number) => (degrees * Math.PI) / 180;
export const rotationOf = ({ turn = [0, 0, 0] }: Block) => new Quaternion().setFromEuler(new Euler(...turn));
/** The level direction at an angle from +Z toward +X. */
export const heading = (degrees: number) => vector(Math.sin(radians(degrees)), 0, Math.cos(radians(degrees)));

/** A simulation that is disposed when the test ends, and fails it on any error that the test does not listen for. */
export async function simulate(options?: SimulationOptions) {
  const sim = await createSimulation(options);
  const errors: unknown[] = [];
  sim.on('error', ({ error }) => errors.push(error));
  onTestFinished(() => {
    sim.dispose();
    if (errors.length > 0) throw errors[0];
  });
  return Object.assign(sim, { takeErrors: () => errors.splice(0).map((error) => (error as Error).message) });
}

function meshOf(blocks: Block[]) {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (const block of blocks) {
    const geometry = new BoxGeometry(...block.size).applyQuaternion(rotationOf(block)).translate(...block.at);
    indices.push(...Array.from(geometry.index!.array, (index) => index + vertices.length / 3));
    vertices.push(...geometry.attributes.position.array);
  }
  return ColliderDesc.trimesh(new Float32Array(vertices), new Uint32Array(indices));
}

const cuboidOf = (block: Block) =>
  ColliderDesc.cuboid(block.size[0] / 2, block.size[1] / 2, block.size[2] / 2)
    .setTranslation(...block.at)
    .setRotation(rotationOf(block));

/** Adds the blocks as one cuboid each, or as one triangle mesh. */
export function addBlocks(sim: Simulation, build: Build, blocks: Block[], body?: RigidBody) {
  const descriptions = build === 'mesh' ? [meshOf(blocks)] : blocks.map(cuboidOf);
  return descriptions.map((description) => sim.physics.createCollider(description, body));
}

export async function arena(build: Build, blocks: Block[], options?: SimulationOptions) {
  const sim = await simulate(options);
  addBlocks(sim, build, blocks);
  return sim;
}

/** A kinematic block that `pose` places at each moment. */
export function addMover(
  sim: Simulation,
  build: Build,
  size: Triple,
  pose: (time: number) => { at: Triple; turn?: Triple },
) {
  const body = sim.physics.createRigidBody(
    RigidBodyDesc.kinematicPositionBased()
      .setTranslation(...pose(0).at)
      .setRotation(rotationOf({ size, ...pose(0) })),
  );
  const [collider] = addBlocks(sim, build, [{ size, at: [0, 0, 0] }], body);
  let time = 0;
  const stop = sim.addSystem('beforePhysics', (dt) => {
    const next = pose((time += dt));
    body.setNextKinematicTranslation(vector(...next.at));
    body.setNextKinematicRotation(rotationOf({ size, ...next }));
  });
  return { body, collider, stop };
}

/** Asks for the returned velocity, in world space, on every tick. Input reaches it at once, as root motion does. */
export function drive(
  sim: Simulation,
  { controller, control, transform }: Capsule,
  by: Drive,
  initial = vector(),
) {
  const velocity = initial.clone();
  if (by === 'input') controller.settings.groundedMovementSharpness = Infinity;
  controller.settings.groundMaxSpeed = controller.settings.airMaxSpeed = 100;
  sim.addSystem('control', () => control.move.copy(velocity).divideScalar(100));
  if (by === 'root motion') {
    // The wrong speed for input, so that a test cannot pass on it.
    controller.settings.groundMaxSpeed = 0;
    sim.addSystem('rootMotion', (dt) => {
      const toLocal = transform.rotation.clone().invert();
      controller.rootMotion.set(velocity.clone().applyQuaternion(toLocal).multiplyScalar(dt));
    });
  }
  return velocity;
}

export function run(sim: Simulation, seconds: number, afterTick?: () => void) {
  for (let tick = Math.round(seconds / sim.dt); tick > 0; tick--) {
    sim.step();
    afterTick?.();
  }
}

/** Runs the simulation, and returns where the character was after each tick and how it got there. */
export function trace(sim: Simulation, { transform, controller }: Capsule, seconds: number) {
  const ticks: { position: Vector3; moved: Vector3; grounded: boolean }[] = [];
  let last = transform.position.clone();
  run(sim, seconds, () => {
    const position = transform.position.clone();
    ticks.push({ position, moved: position.clone().sub(last), grounded: controller.grounded });
    last = position;
  });
  return ticks;
}

/** Collects every event of a type. */
export function record(sim: Simulation, type: Parameters<Simulation['on']>[0]) {
  const events = [];
  sim.on(type, (event) => events.push(event));
  return events;
}
