// A scripted game that uses everything a snapshot covers. A child process runs it too, so it imports no vitest.
import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { createHash } from 'node:crypto';
import { mantle, vault, warp } from 'surefoot';
import { AnimationClip, BoxGeometry, Group, Mesh, NumberKeyframeTrack } from 'three';

export const [HERO, FALLER, BOXER, CAPSULE, RIDER, PLATFORM, CRATE] = [1, 2, 3, 4, 5, 6, 7];

// prettier-ignore
export const EVENTS = [
  'landed', 'leftGround', 'jumped', 'hit', 'crushed', 'sensorEnter', 'sensorExit', 'clipEvent', 'windowStart',
  'windowEnd', 'footstep', 'actionEnd', 'stateChange', 'limbHit', 'fell', 'cameToRest', 'gotUp',
] as const;

export const GRAPH = {
  parameters: { wave: { type: 'float', damping: 0.2 } },
  root: {
    type: 'layers',
    children: ['Idle', { type: 'clip', clip: 'Wave', mask: 'upperBody', weight: 'wave', loop: true }],
  },
} as const;

export const at = (x: number, y: number, z: number) => ({ x, y, z });
export const digest = (data) => createHash('sha256').update(data).digest('hex').slice(0, 16);

export function box(size: number[], centre: number[]) {
  const mesh = new Mesh(new BoxGeometry(...size));
  mesh.position.fromArray(centre);
  return mesh;
}

export function addCrate(sim, { x, y, z }) {
  const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y, z));
  sim.physics.createCollider(ColliderDesc.cuboid(0.25, 0.25, 0.25).setMass(8), body);
  return sim.follow(new Group(), body);
}

export function addDoor(sim) {
  const open = new AnimationClip('Open', 1, [new NumberKeyframeTrack('.position[x]', [0, 1], [0, 2])]);
  return sim.animate(Object.assign(new Group(), { name: 'Door' }), [open]);
}

/** Makes the entities. The door is the one thing that no snapshot can make again. */
export function setUp(sim, character, { door = true } = {}) {
  const level = sim.addLevel(
    new Group().add(
      box([80, 1, 80], [0, -0.5, 0]),
      box([3, 1.4, 2], [0, 0.7, 6]),
      box([3, 1, 0.3], [0, 0.5, 11]),
    ),
  );
  const hero = sim.spawn({ character });
  const faller = sim.spawn({ character, position: at(5, 0, 0), modelOffset: { position: at(0, 0.02, 0.1) } });
  const boxer = sim.spawn({ character, position: at(-4, 0, 0), graph: GRAPH });
  const capsule = sim.spawn({ position: at(-8, 0, -3), controller: { groundMaxSpeed: 3 } });
  const rider = sim.spawn({ character, position: at(12, 0.6, 0), instanced: true, tint: 0xff8800 });
  const lift = sim.physics.createRigidBody(RigidBodyDesc.kinematicPositionBased().setTranslation(12, 0.4, 0));
  sim.physics.createCollider(ColliderDesc.cuboid(2, 0.2, 2), lift);
  sim.follow(new Group(), lift);
  const crate = addCrate(sim, at(-8, 0.25, -1));
  addCrate(sim, at(5, 2.5, 0.6));
  sim.physics.createCollider(ColliderDesc.ball(1).setSensor(true).setTranslation(-8, 1, 1));
  sim.ragdoll(boxer, { powered: true });
  sim.ragdoll(rider, { hitBoxes: true });
  return { level, hero, faller, boxer, capsule, rider, crate, door: door ? addDoor(sim) : undefined };
}

/** Adds the game's rules. They keep no state, and find everything by id. */
export function direct(sim, character) {
  const the = (id) => sim.entityOf(id);
  const door = () => sim.world.entities.find(({ object3d }) => object3d?.name === 'Door');
  const cues = {
    5: () => the(FALLER).animator.play('Wave', { mask: 'upperBody', fade: 0.4 }),
    10: () => warp(sim, the(HERO), 'Roll', at(0.3, 0, 4.3), { facing: at(0, 0, 1) }),
    15: () => door()?.animator.play('Open'),
    20: () => the(BOXER).animator.set('wave', 1),
    25: () => sim.ragdoll(the(FALLER)).hit('chest', at(10, 0, 60)),
    40: () => the(BOXER).ragdoll.hit('leftUpperArm', at(0, 0, -15)),
    50: () => (the(CAPSULE).control.jump = true),
    60: () => sim.spawn({ character, position: at(8, 1, 8) }).control.move.set(0.5, 0, 0),
    70: () => the(RIDER).animator.play('Flinch', { inertialize: true }),
    90: () => mantle(sim, the(HERO)),
    100: () => warp(sim, the(BOXER), 'Attack2', the(CAPSULE), { maxDistance: 2 }),
    130: () => sim.addLevel(box([2, 0.2, 2], [-8, 0.1, 6])),
    170: () => sim.physics.removeRigidBody(the(CRATE).follow.body),
    200: () => the(FALLER).ragdoll.getUp(),
    210: () => the(HERO).controller.teleport(at(0, 0, 10)),
    215: () => vault(sim, the(HERO)),
    240: () => sim.world.remove(the(CAPSULE)),
    260: () => sim.ragdoll(the(RIDER)),
    330: () => the(HERO).control.move.set(1, 0, 0),
    350: () => the(BOXER).ragdoll.remove(),
  };
  sim.addSystem('control', () => {
    the(CAPSULE)?.control.move.set(0.1 * Math.sin(sim.tick / 20), 0, 1);
    cues[sim.tick]?.();
  });
  sim.addSystem('beforePhysics', () => {
    const angle = sim.tick / 120;
    const { body } = the(PLATFORM).follow;
    body.setNextKinematicTranslation(at(12 + Math.sin(angle), 0.4, 0));
    body.setNextKinematicRotation({ x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) });
  });
  // What a handler raises is still pending when the tick ends.
  sim.on('landed', ({ entity }) => entity === the(CAPSULE) && entity.controller.jump(2));
}

/** All that can be seen of the last tick through the public API, to the last bit. */
export function observe(sim) {
  const seen = [];
  for (const entity of sim.world.entities) {
    const { transform, controller, animator, character, ragdoll, follow } = entity;
    const body = follow?.body.isValid() ? follow.body : undefined;
    const joints = character ? ['Head', 'RightHand', 'LeftFoot'] : [];
    seen[sim.idOf(entity)] = [
      transform && [
        ...transform.position,
        ...transform.rotation,
        ...controller.velocity,
        controller.grounded,
      ],
      animator?.playing.map(({ clip, time, influence }) => [clip.name, time, influence]),
      joints.map((joint) => animator.getJointMatrix(joint).elements),
      ragdoll && [ragdoll.state, ragdoll.limbs.map((limb) => limb.body?.translation())],
      body && [body.translation(), body.rotation()],
    ];
  }
  return JSON.stringify(seen);
}

/** Starts a log with a line for each tick: what is seen then, and the events of that tick. */
export function record(sim) {
  const lines: string[] = [];
  const heard: string[] = [];
  const plain = (name, value) => {
    if (name === 'entity') return sim.idOf(value) ?? 'gone';
    if (name === 'ragdoll') return undefined;
    if (name === 'action') return value.clip.name;
    return name === 'collider' ? value?.handle : ['clip', 'limb'].includes(name) ? value.name : value;
  };
  for (const type of EVENTS) {
    sim.on(type, (event) => {
      const line = Object.entries(event).map(([name, value]) => plain(name, value));
      heard.push(`${sim.tick} ${type} ${JSON.stringify(line)}`);
    });
  }
  sim.addSystem('afterPhysics', () => lines.push(`${sim.tick} ${digest(observe(sim))}`));
  /** Returns what was logged since the last call. */
  return () => ({ lines: lines.splice(0), heard: heard.splice(0) });
}

export function runTo(sim, tick: number) {
  while (sim.tick < tick) sim.step();
}
