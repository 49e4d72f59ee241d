// A game as it was written against 4e19fc5. It stands for users' programs, so it is never edited.
import { ColliderDesc, RigidBodyDesc, World as PhysicsWorld } from '@dimforge/rapier3d-compat';
import { World } from 'miniplex';
import {
  aim,
  Animator,
  ControllerWorld,
  createGraph,
  createSimulation,
  defaultMachine,
  lookAt,
  mantle,
  parseGraph,
  placeFeet,
  reach,
  vault,
  warp,
  type Entity,
  type MovementMode,
  type NodeDefinition,
  type PoseStep,
  type Simulation,
  type SimulationEvents,
  type Stage,
} from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import {
  AnimationClip,
  BoxGeometry,
  Group,
  Mesh,
  NumberKeyframeTrack,
  PerspectiveCamera,
  Scene,
  Vector3,
} from 'three';

/** Games have components of their own, under the plainest names. */
interface Actor extends Entity {
  health?: number;
  mode?: 'patrol' | 'chase';
  view?: number;
  warp?: boolean;
  name?: string;
}

const at = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z);
const round = (value: number): number => Math.round(value * 100) / 100 + 0;
const placeOf = (position: Vector3): number[] => position.toArray().map(round);

function box(width: number, height: number, depth: number, centre: Vector3): Mesh {
  const mesh = new Mesh(new BoxGeometry(width, height, depth));
  mesh.position.copy(centre);
  return mesh;
}

function play(sim: Simulation<Actor>, seconds: number): void {
  for (let frame = 0; frame < seconds * 60; frame++) sim.update(1 / 60);
}

function kindOf(node: NodeDefinition): string {
  if (typeof node === 'string') return 'name';
  return node.type === 'machine' ? `machine of ${Object.keys(node.states)[0]}` : node.type;
}

/** Plays the game, and returns what a player would have seen. */
export async function playGame(): Promise<Record<string, unknown>> {
  const seen: Record<string, unknown> = {};
  const character = await loadMannequin();
  character.clips.edit('Attack1', { windows: [{ name: 'hit', start: 0.2, end: 0.35 }] });
  const scene = new Scene();
  const sim = await createSimulation({ scene, world: new World<Actor>(), tickRate: 60 });
  sim.addLevel(
    new Group().add(
      box(80, 1, 80, at(0, -0.5, 0)),
      box(3, 1.4, 2, at(0, 0.7, 6)),
      box(3, 1, 0.3, at(-10, 0.5, 1.2)),
    ),
  );
  const heard = new Set<string>();
  const types: (keyof SimulationEvents)[] = ['error', 'fell', 'cameToRest', 'gotUp', 'limbHit', 'jumped'];
  types.push('landed', 'footstep', 'windowStart', 'windowEnd', 'actionEnd', 'stateChange');
  for (const type of types) sim.on(type, () => heard.add(type));
  sim.on('cameToRest', ({ ragdoll }) => ragdoll.getUp());

  const hero = sim.spawn({ character, controller: { jumpHeight: 1 } });
  sim.world.update(hero as Actor, { health: 3, mode: 'patrol', view: 12, warp: false, name: 'Ada' });
  const stages: Stage[] = [];
  const stops = (
    ['frame', 'afterPhysics', 'beforePhysics', 'rootMotion', 'animation', 'control'] as const
  ).map((stage) => sim.addSystem(stage, () => stages.push(stage)));
  play(sim, 1 / 60);
  stops.forEach((stop) => stop());
  seen.stages = stages;

  const feet = placeFeet(sim, hero);
  const roll = warp(sim, hero, 'Roll', at(0, 0, 4.3), { facing: at(0, 0, 1) });
  play(sim, 2);
  seen.roll = [roll.outcome, placeOf(hero.transform.position)];
  const climb = mantle(sim, hero);
  play(sim, 3);
  seen.mantle = [climb?.outcome, round(hero.transform.position.y), round(climb!.ledge.height)];
  hero.controller.teleport(at(-10, 0, 0));
  play(sim, 0.2);
  const hop = vault(sim, hero);
  play(sim, 3);
  seen.vault = [hop?.outcome, hero.transform.position.z > 1.35, round(hero.transform.position.y)];
  feet.remove(0);

  hero.controller.teleport(at(10, 0, 0));
  const handle = at(9.8, 1.3, 0.35);
  const corrections = [reach(sim, hero, handle), lookAt(sim, hero, at(14, 2, 4)), aim(sim, hero, null)];
  let steps = 0;
  const count: PoseStep = (_pose, seconds) => void (steps += seconds);
  const removeStep = sim.addPoseStep(hero, count);
  play(sim, 1);
  const hand = hero.object3d.getObjectByName(character.humanoid!.rightHand)!;
  seen.reach = [placeOf(hand.getWorldPosition(new Vector3())), Math.round(steps)];
  seen.influences = corrections.map(({ influence }) => influence);
  removeStep();
  corrections.forEach((correction) => correction.remove());

  let top = 0;
  sim.addSystem('afterPhysics', () => (top = Math.max(top, hero.transform.position.y)));
  hero.control.jump = true;
  hero.animator.play('Attack1', { mask: 'upperBody' });
  play(sim, 2);
  seen.jump = round(top);

  const rise: MovementMode = ({ velocity }) => void velocity.set(0, 2, 0);
  hero.controller.mode = rise;
  play(sim, 1);
  seen.mode = round(hero.transform.position.y);
  hero.controller.mode = null;

  const graph = createGraph(character, { parameters: { limp: 'float' }, root: defaultMachine(character) });
  const guard = sim.spawn({ character, graph, position: at(20, 0, 0), instanced: true, tint: 0xff0000 });
  guard.animator.set('limp', 0.5);
  sim.levelOfDetail = { camera: new PerspectiveCamera() };
  const ragdoll = sim.ragdoll(guard, { hitBoxes: true });
  play(sim, 0.2);
  const shot = sim.raycast(at(20, 1.68, 5), at(0, 0, -1));
  seen.shot = [shot?.entity === guard, shot?.limb?.name, guard.tint.getHex(), guard.ragdoll === ragdoll];
  ragdoll.hit('chest', at(0, 0, -90));
  const states = new Set([ragdoll.state]);
  sim.addSystem('afterPhysics', () => states.add(ragdoll.state));
  play(sim, 12);
  seen.ragdoll = [[...states], ragdoll.state];
  seen.graph = kindOf(parseGraph(character, JSON.stringify(graph)).toJSON().root);

  const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(30, 2, 0));
  sim.physics.createCollider(ColliderDesc.cuboid(0.25, 0.25, 0.25), body);
  const crate = sim.follow(new Group(), body);
  const slide = new AnimationClip('Open', 1, [new NumberKeyframeTrack('.position[x]', [0, 1], [0, 2])]);
  const door = sim.animate(new Group(), [slide]);
  door.animator.play('Open');
  const bytes = sim.snapshot();
  hero.control.move.set(0, 0, 1);
  play(sim, 2);
  seen.props = [round(crate.object3d.position.y), round(door.object3d.position.x)];
  sim.restore(bytes);
  seen.restored = [round(body.translation().y), placeOf(hero.transform.position), sim.idOf(hero)];

  const state = sim.snapshotCharacter(hero);
  const runs = [0, 1].map(() => {
    sim.restoreCharacter(hero, state);
    hero.control.move.set(1, 0, 0);
    for (let tick = 0; tick < 30; tick++) sim.stepCharacter(hero);
    return hero.transform.position.x;
  });
  seen.predicted = [runs[0] === runs[1], runs[0] > 11];
  seen.own = [hero.health, hero.mode, hero.view, hero.warp, hero.name];
  seen.heard = [...heard].sort();
  sim.world.remove(hero);
  sim.dispose();
  seen.left = [scene.children.length, sim.disposed];

  const animator = new Animator(character);
  animator.play('Roll', { fade: 0 });
  let travel = 0;
  for (let tick = 0; tick < 120; tick++) {
    animator.advance(1 / 60);
    travel += animator.rootDelta.translation.z;
  }
  seen.travel = round(travel / character.clips.get('Roll').motion.total.translation.z);
  const physics = new PhysicsWorld({ x: 0, y: -9.81, z: 0 });
  physics.createCollider(ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0));
  const controllers = new ControllerWorld(physics);
  const capsule = controllers.create({ settings: { groundMaxSpeed: 2 } });
  capsule.control.move.set(0, 0, 1);
  for (let tick = 0; tick < 60; tick++) controllers.step(1 / 60);
  seen.capsule = [round(capsule.velocity.z), capsule.grounded];
  controllers.dispose();
  physics.free();
  return seen;
}
