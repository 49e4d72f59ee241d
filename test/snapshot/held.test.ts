import RAPIER, { ColliderDesc, JointData, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { World } from 'miniplex';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { mantle, warp } from 'surefoot';
import { Group, Scene, Vector3 } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { sharedMannequin, steps } from '../support/stage.js';
import { emptySimulation } from './game.js';
import { addCrate, addDoor, at, box } from './scene.js';
import { hasRapier } from '../support/peers.js';

async function room(options = {}) {
  const [sim, character] = [await emptySimulation(options), await sharedMannequin()];
  const level = sim.addLevel(box([80, 1, 80], [0, -0.5, 0]));
  return { sim, character, level, physics: sim.physics, hero: sim.spawn({ character }) };
}

function addBall(physics, x, userData?) {
  const body = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, 3, 5).setUserData(userData));
  return { body, collider: physics.createCollider(ColliderDesc.ball(0.2), body) };
}

const tie = (physics, a, b) =>
  physics.createImpulseJoint(JointData.rope(2, at(0, 0, 0), at(0, 0, 0)), a.body, b.body, true);

async function collectGarbage() {
  setFlagsFromString('--expose-gc');
  await new Promise((resolve) => setTimeout(resolve));
  runInNewContext('gc')();
}

describe('what the user holds', () => {
  it('comes back after a despawn: the entity, its components, their own, and what hangs from it', async () => {
    const scene = new Scene();
    const { sim, hero } = await room({ scene });
    const [sword, door] = [new Group(), addDoor(sim)];
    hero.object3d.getObjectByName('RightHand').add(sword);
    sim.world.addComponent(hero, 'health', 7);
    const ragdoll = sim.ragdoll(hero, { hitBoxes: true });
    const [components, { body }, id] = [{ ...hero }, hero.controller, sim.idOf(hero)];
    const bytes = sim.snapshot();
    sim.world.remove(hero);
    sim.world.remove(door);
    const late = sim.spawn();
    sim.step();

    const heard = [];
    sim.world.onEntityAdded.subscribe(() => heard.push(sim.restoring));
    sim.restore(bytes.slice());
    expect([sim.world.has(hero), sim.world.has(door), sim.world.has(late)]).toEqual([true, true, false]);
    expect([...heard, sim.restoring]).toEqual([true, true, false]);
    for (const name in components) expect(hero[name], name).toBe(components[name]);
    expect([sim.entityOf(id) === hero, sim.idOf(late)]).toEqual([true, undefined]);
    expect([hero.controller.body === body, body.isValid(), late.controller.body.isValid()]).toEqual([
      true,
      true,
      false,
    ]);
    expect(scene.getObjectById(sword.id)).toBe(sword);
    ragdoll.fall();
    for (let frame = 0; frame < 90; frame++) sim.update(1 / 60);
    expect(sword.getWorldPosition(new Vector3()).y).toBeLessThan(0.4);
  });

  it('is told apart from what took its id and handle in another timeline', async () => {
    const { sim, physics } = await room();
    const start = sim.snapshot();
    const timelines = [1, 2].map((x) => {
      sim.restore(start);
      return { entity: sim.spawn({ position: at(x, 0, 0) }), ...addBall(physics, x), bytes: sim.snapshot() };
    });
    expect(timelines[0].body.handle).toBe(timelines[1].body.handle);
    for (const index of [0, 1, 0]) {
      sim.restore(timelines[index].bytes.slice());
      const valid = timelines.map(({ entity, body, collider }) => [
        sim.world.has(entity),
        body.isValid(),
        collider.isValid(),
      ]);
      expect(valid).toEqual([0, 1].map((other) => Array(3).fill(other === index)));
    }
  });

  it('goes on, if it is an action or a move that has ended since, and stops if it began since', async () => {
    const { sim, hero, character } = await room();
    sim.addLevel(box([3, 1.4, 2], [10, 0.7, 1.7]));
    const climber = sim.spawn({ character, position: at(10, 0, 0) });
    sim.step();
    const [onEnd, target] = [vi.fn(), new Vector3(0, 0, 2)];
    const action = hero.animator.play('Roll', { onEnd });
    const moves = [warp(sim, hero, action, target), mantle(sim, climber)];
    steps(sim, 20);
    const bytes = sim.snapshot();
    steps(sim, 100);
    const late = warp(sim, hero, 'Roll', target.set(9, 0, 9));

    sim.restore(bytes);
    expect([action, ...moves, late, late.action].map(({ outcome }) => outcome)).toEqual([
      undefined,
      undefined,
      undefined,
      'interrupted',
      'interrupted',
    ]);
    sim.present();
    expect([moves[0].target === target, target.z, moves[1].hands.influence]).toEqual([true, 2, 1]);
    steps(sim, 100);
    expect([action, ...moves].map(({ outcome }) => outcome)).toEqual(['finished', 'arrived', 'arrived']);
    expect(onEnd).toHaveBeenCalledTimes(2);
  });

  it('is in the events that were pending, though its entity is gone', async () => {
    const { sim, hero, character } = await room();
    const gone = sim.spawn({ character, position: at(3, 0, 0) });
    const [action, ragdoll] = [gone.animator.play('Wave'), sim.ragdoll(hero, { hitBoxes: true })];
    sim.world.remove(gone);
    ragdoll.hit('head', at(0, 0, 5));
    const bytes = sim.snapshot();
    const heard = [];
    sim.on('actionEnd', (event) => heard.push(event.entity === gone && event.action === action));
    sim.on(
      'limbHit',
      ({ limb, impulse }) => heard.push(limb === ragdoll.limb('head') && impulse.z) && impulse.set(0, 0, 0),
    );
    sim.step();
    sim.restore(bytes);
    steps(sim, 2);
    expect(heard).toEqual([true, 5, true, 5]);
  });

  it('has its place again in the world, and in their own queries', async () => {
    const { sim } = await room();
    const placed = sim.world.with('transform').connect();
    const others = [1, 2, 3, 4].map((x) => sim.spawn({ position: at(x, 0, 0) }));
    sim.world.remove(others[0]);
    const order = () => [sim.world, placed].map(({ entities }) => entities.map((entity) => sim.idOf(entity)));
    const [before, bytes] = [order(), sim.snapshot()];
    sim.world.remove(others[3]);
    sim.restore(bytes);
    expect(order()).toEqual(before);
    sim.world.remove(others[1]);
    expect([placed.size, placed.has(others[2]), placed.entities.includes(others[1])]).toEqual([
      3,
      true,
      false,
    ]);
  });

  it('includes a level, and a movement mode', async () => {
    const { sim, hero, level } = await room();
    const bytes = sim.snapshot();
    level.remove();
    const late = sim.addLevel(box([9, 1, 9], [0, -3, 0]));
    hero.controller.mode = () => {};
    sim.restore(bytes);
    late.remove();
    steps(sim, 30);
    expect([hero.controller.ground.collider === level.colliders[0], hero.controller.mode]).toEqual([
      true,
      null,
    ]);
    expect(level.colliders[0].parent()).toBe(null);
    level.remove();
    expect(sim.physics.colliders.len()).toBe(1);
  });

  it('is left alone if it is only theirs, in worlds that they brought', async () => {
    await RAPIER.init();
    const [world, physics] = [new World(), new RAPIER.World(at(0, -9.81, 0))];
    onTestFinished(() => physics.free());
    const [early, late] = [world.add({ score: 1 }), { score: 2 }];
    const { sim } = await room({ world, physics });
    const bytes = sim.snapshot();
    world.remove(early);
    world.add(late);
    physics.gravity = at(0, 3, 0);
    sim.restore(bytes);
    expect([sim.world === world, sim.physics === physics, world.has(early), world.has(late)]).toEqual([
      true,
      true,
      false,
      true,
    ]);
    expect(physics.gravity.y).toBe(-9.81);
  });

  it('is kept by the bytes that have it, and by nothing else', async () => {
    const { sim, character } = await room();
    const visit = () => {
      const entity = Object.assign(sim.spawn({ character, position: at(3, 0, 0) }), { name: 'Ada' });
      const [id, bytes] = [sim.idOf(entity), sim.snapshot()];
      sim.world.remove(entity);
      return { id, bytes, reference: new WeakRef(entity) };
    };
    const [kept, dropped] = [visit(), visit()];
    dropped.bytes = dropped.bytes.slice();
    steps(sim, 2);
    await collectGarbage();
    expect(dropped.reference.deref() === undefined).toBe(true);
    sim.restore(dropped.bytes);
    expect(sim.entityOf(dropped.id).transform.position.x).toBe(3);
    expect([sim.entityOf(kept.id), (sim.restore(kept.bytes), sim.entityOf(kept.id).name)]).toEqual([
      undefined,
      'Ada',
    ]);
  });
});

describe("the user's bodies, colliders and joints", () => {
  it('read the restored world, with their userData, even if they were removed since', async () => {
    const { sim, physics } = await room();
    const [a, b] = [addBall(physics, 0, 'a'), addBall(physics, 1, 'b')];
    const [joint, crate] = [tie(physics, a, b), addCrate(sim, at(5, 3, 0))];
    const bytes = sim.snapshot();
    steps(sim, 30);
    a.collider.setRadius(1);
    for (const body of [b.body, crate.follow.body]) physics.removeRigidBody(body);
    sim.step();

    sim.restore(bytes);
    expect([a.body.translation().y, b.collider.translation().y, a.collider.shape.radius]).toEqual([
      3,
      3,
      expect.closeTo(0.2),
    ]);
    expect([
      joint.body2() === b.body,
      b.collider.parent() === b.body,
      b.body.collider(0) === b.collider,
    ]).toEqual([true, true, true]);
    expect(physics.getRigidBody(b.body.handle).userData).toBe('b');
    for (let frame = 0; frame < 90; frame++) sim.update(1 / 60);
    expect([b.body.translation().y, crate.object3d.position.y]).toEqual([
      expect.closeTo(0.2, 1),
      expect.closeTo(0.25, 1),
    ]);
  });

  it('are not valid if they were made since, and cannot harm what takes their handles', async () => {
    const { sim, physics } = await room();
    const anchor = addBall(physics, 0);
    const bytes = sim.snapshot();
    const make = () => {
      const ball = addBall(physics, 1);
      return { ...ball, joint: tie(physics, anchor, ball) };
    };
    const removed = make();
    physics.removeRigidBody(removed.body);
    sim.restore(bytes);
    const undone = make();
    sim.restore(bytes);
    const heir = make();
    for (const { body, collider, joint } of [removed, undone]) {
      expect(body.handle).toBe(heir.body.handle);
      expect([body.isValid(), collider.isValid(), joint.isValid()]).toEqual([false, false, false]);
      expect(() => body.setLinvel(at(1, 0, 0), true)).toThrow(/no longer in the world/);
      expect(() => collider.translation()).toThrow(/no longer in the world/);
      expect(() => physics.createCollider(ColliderDesc.ball(1), body)).toThrow(/no longer in the world/);
      physics.removeImpulseJoint(joint, true);
      physics.removeCollider(collider, true);
      physics.removeRigidBody(body);
    }
    steps(sim, 2);
    expect([heir.body.isValid(), heir.collider.isValid(), heir.joint.isValid()]).toEqual([true, true, true]);
  });

  it("go on working with their event queue, hooks and Rapier's own character controller", async () => {
    const { sim, physics } = await room();
    const [ball, pawn] = [
      addBall(physics, 0),
      physics.createCollider(ColliderDesc.ball(0.5).setTranslation(9, 2, 0)),
    ];
    ball.collider.setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    ball.collider.setActiveHooks(RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS);
    const [queue, mover] = [new RAPIER.EventQueue(true), physics.createCharacterController(0.01)];
    const hooks = {
      filterContactPair: vi.fn(() => RAPIER.SolverFlags.COMPUTE_IMPULSE),
      filterIntersectionPair: () => true,
    };
    const touched = vi.fn();
    sim.restore(sim.snapshot());
    for (let tick = 0; tick < 60; tick++) {
      sim.beforePhysics();
      physics.step(queue, hooks);
      sim.afterPhysics();
      queue.drainCollisionEvents(touched);
    }
    expect([touched, hooks.filterContactPair].map(({ mock }) => mock.calls.length > 0)).toEqual([true, true]);
    mover.computeColliderMovement(pawn, at(0, -5, 0));
    expect(mover.computedMovement().y).toBeCloseTo(-1.49, 1);
    queue.free();
  });

  it.runIf(hasRapier(21))('include multibody joints and soft bodies', async () => {
    const { sim, physics, hero } = await room();
    const [a, b] = [addBall(physics, 0), addBall(physics, 1)];
    const joint = physics.createMultibodyJoint(
      JointData.spherical(at(1, 0, 0), at(0, 0, 0)),
      a.body,
      b.body,
      true,
    );
    const rope = physics.createSoftBody(RAPIER.SoftBodyDesc.rope(at(4, 2, 0), at(6, 2, 0), 6));
    steps(sim, 5);
    sim.ragdoll(hero);
    steps(sim, 5);
    sim.world.remove(hero);
    const bytes = sim.snapshot();
    const playOn = () => (steps(sim, 20), [joint.isValid(), b.body.translation(), rope.particlePosition(2)]);
    const first = playOn();
    sim.restore(bytes);
    expect(playOn()).toEqual(first);
    expect(first[2].y).toBeLessThan(1.5);
  });

  it("leave none of the old world in Rapier's memory", async () => {
    const { sim, physics } = await room();
    const raws = Object.values(physics).flatMap((part) => part.raw ?? []);
    sim.restore(sim.snapshot());
    const left = raws.filter((raw) => raw.__wbg_ptr !== 0);
    expect(raws.length).toBeGreaterThan(10);
    expect(left.length).toBe(2);
    expect(
      left.every((raw) => [physics.serializationPipeline.raw, physics.debugRenderPipeline.raw].includes(raw)),
    ).toBe(true);
  });

  it('get a warning, once, if a joint was made since the last step', async () => {
    const { sim, physics } = await room();
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    sim.step();
    tie(physics, addBall(physics, 0), addBall(physics, 1));
    sim.snapshot();
    sim.snapshot();
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/Edit joints in a "beforePhysics" system/)]]);
  });
});
