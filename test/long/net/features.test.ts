import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { addHitShape } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { createFollowCamera } from 'surefoot/player';
import { attach, attachments, carry, carrying } from 'surefoot/traversal';
import { AnimationClip, NumberKeyframeTrack, Object3D, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { drawn, movingBox } from '../../support/bodies.js';
import { listen, openRoom } from '../../support/net.js';

const BONES = ['hips', 'head', 'leftHand', 'rightHand', 'leftFoot', 'rightFoot'];
const farthestBone = (a, b) => Math.max(...BONES.map((name) => drawn(a, name).distanceTo(drawn(b, name))));

function addCrate(sim, x: number, y: number, z: number) {
  const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y, z));
  sim.physics.createCollider(ColliderDesc.cuboid(0.2, 0.2, 0.2).setMass(5), body);
  return sim.follow(new Object3D(), body);
}

describe('a ragdoll', () => {
  it('falls, lies and gets up on every side, and its player then has control again', async () => {
    const room = await openRoom();
    const entity = room.spawn();
    const ragdoll = room.sim.ragdoll(entity, { hitBoxes: true });
    const [player, watcher] = [await room.join(entity), await room.join(room.spawn(8, 0))];
    const copies = [player.hero, watcher.see(entity)];
    const heard = [player, watcher].map(({ sim }) => listen(sim, ['limbHit', 'fell', 'cameToRest', 'gotUp']));
    const last = copies.map((copy) => drawn(copy, 'hips'));
    const checkSmooth = () =>
      copies.forEach((copy, index) => {
        expect(drawn(copy, 'hips').distanceTo(last[index])).toBeLessThan(0.15);
        last[index] = drawn(copy, 'hips');
      });
    player.hero.control.move.set(0, 0, 0.5);
    room.run(40, checkSmooth);
    ragdoll.hit('chest', { x: 150, y: 0, z: 0 });
    room.runUntil(() => (checkSmooth(), ragdoll.resting));
    room.run(40, checkSmooth);
    for (const copy of copies) {
      expect([copy.ragdoll.state, copy.ragdoll.resting]).toEqual(['fallen', true]);
      expect(farthestBone(copy, entity)).toBeLessThan(0.03);
    }
    const latecomer = await room.join(room.spawn(-8, 0));
    expect(farthestBone(latecomer.see(entity), entity)).toBeLessThan(0.03);

    ragdoll.getUp();
    room.runUntil(() => player.hero.ragdoll.state === 'gettingUp');
    room.runUntil(() => (checkSmooth(), !player.hero.remote));
    const { corrections } = player.client.stats;
    room.run(60, checkSmooth);
    player.hero.control.move.set(1, 0, 0);
    room.run(1);
    expect(player.hero.controller.intent.move.x).toBe(1);
    room.run(60);
    expect(player.client.stats.corrections).toBe(corrections);
    for (const events of heard) expect(events).toEqual(['limbHit', 'fell', 'cameToRest', 'gotUp']);
  });

  it('is no wall to a player who runs into it, or to a camera', async () => {
    const room = await openRoom();
    const victim = room.spawn(0, 5);
    const [runner, fallen] = [await room.join(room.spawn()), await room.join(victim)];
    const camera = new PerspectiveCamera();
    createFollowCamera(fallen.sim, fallen.hero, { camera, distance: 4 });
    room.run(30);
    room.sim.ragdoll(victim).hit('head', { x: 0, y: 80, z: -200 });
    room.run(150, () => expect(camera.position.distanceTo(drawn(fallen.hero, 'hips'))).toBeGreaterThan(2.5));
    const way = drawn(victim, 'hips').sub(runner.hero.transform.position).setY(0);
    runner.hero.control.move.copy(way).setLength(0.9);
    room.run(90, () => expect(runner.client.stats.lastError).toBeLessThan(0.25));
    expect(runner.hero.transform.position.length()).toBeGreaterThan(way.length() + 1);
  });

  it.each([
    ['frozen in a pile', {}],
    ['over maxSimulated', { maxSimulated: 0 }],
  ])('lies, is thrown and gets up on a client as on the server when it is %s', async (_, options) => {
    const room = await openRoom();
    const all = [0, 1, 2, 3].map((at) => room.spawn(0.65 * (at % 2), 0.65 * (at >> 1)));
    const watcher = await room.join(room.spawn(8, 0));
    const ragdolls = all.map((entity) => room.sim.ragdoll(entity, options));
    const checkLying = ({ see }) => {
      for (const entity of all) expect(farthestBone(see(entity), entity)).toBeLessThan(0.03);
    };
    const settle = () => {
      room.runUntil(() => ragdolls.every(({ resting, simulated }) => resting && !simulated));
      room.run(40);
    };
    settle();
    const fixed = all.find(({ ragdoll }) => ragdoll.limbs[0].body.isFixed());
    checkLying(watcher);
    const before = drawn(watcher.see(fixed), 'hips');
    fixed.ragdoll.hit('hips', { x: -250, y: 300, z: 0 });
    room.run(10);
    settle();
    expect(drawn(watcher.see(fixed), 'hips').x).toBeLessThan(before.x - 0.5);
    checkLying(watcher);
    checkLying(await room.join(room.spawn(-8, 0)));
    fixed.ragdoll.getUp();
    room.runUntil(() => watcher.see(fixed).ragdoll.state === 'standing');
  });

  it('staggers on every side, and does nothing that a client tells it', async () => {
    const room = await openRoom();
    const other = room.spawn(3, 0);
    const ragdoll = room.sim.ragdoll(other, { powered: true, balance: true });
    const seen = (await room.join()).see(other);
    seen.ragdoll.hit('chest', { x: 900, y: 0, z: 0 });
    room.run(5);
    expect(seen.ragdoll.state).toBe('standing');
    ragdoll.hit('chest', { x: 0, y: 0, z: 90 });
    room.runUntil(() => seen.ragdoll.staggering, 30);
    room.runUntil(() => !seen.ragdoll.staggering);
    room.run(60);
    expect(seen.transform.position.z).toBeGreaterThan(0.1);
    expect(seen.transform.position.distanceTo(other.transform.position)).toBeLessThan(0.01);
  });
});

describe('props', () => {
  it('moves those of the set-up, and makes and removes those that come later', async () => {
    const room = await openRoom({ setUp: (sim) => [addCrate(sim, 2, 0.2, 0), addCrate(sim, 3, 0.2, 0)] });
    const spawned = [];
    const player = await room.join(room.spawn(), { onSpawn: (entity) => spawned.push(entity) });
    expect(room.made.map(player.see)).toEqual(player.made);
    const late = addCrate(room.sim, 0, 2, 3);
    late.object3d.name = 'Parcel';
    room.made[1].follow.body.applyImpulseAtPoint({ x: 0, y: 15, z: 10 }, { x: 3.1, y: 0.3, z: 0 }, true);
    room.run(200);
    for (const prop of [...room.made, late]) {
      expect(player.see(prop).object3d.position.distanceTo(prop.object3d.position)).toBeLessThan(0.002);
      expect(player.see(prop).object3d.quaternion.angleTo(prop.object3d.quaternion)).toBeLessThan(0.005);
    }
    expect(spawned.at(-1).object3d.name).toBe('Parcel');
    expect(player.sim.raycast({ x: 0, y: 2, z: 3 }, { x: 0, y: -1, z: 0 }).distance).toBeCloseTo(1.6, 1);

    for (const prop of [late, room.made[0]]) room.sim.physics.removeRigidBody(prop.follow.body);
    room.run(40);
    expect(player.sim.world.has(spawned.at(-1))).toBe(false);
    expect(player.made.map(({ object3d }) => object3d.visible)).toEqual([false, true]);
  });

  it('keeps a player in place on a deck that slides, lifts and turns, through a walk and a jump', async () => {
    const path = (time) => [2 * time, 3 + 0.5 * Math.sin(time), 0, 0.3 * time];
    const room = await openRoom({ setUp: (sim) => movingBox(sim, [12, 1, 12], path) });
    const entity = room.spawn(0, 0, { position: { x: 1, y: 3.6, z: 1 } });
    const { hero, made } = await room.join(entity);
    const onDeck = (character, deck) => deck.worldToLocal(character.object3d.position.clone());
    room.run(60);
    let last = onDeck(hero, made);
    room.run(300, (frame) => {
      hero.control.move.set(0, 0, frame > 30 && frame < 120 ? 0.3 : 0);
      hero.control.jump = frame === 150;
      made.updateMatrixWorld();
      const now = onDeck(hero, made);
      expect(now.clone().sub(last).setY(0).length()).toBeLessThan(frame > 30 && frame < 135 ? 0.035 : 0.01);
      last = now;
    });
    expect(last.distanceTo(onDeck(entity, room.made))).toBeLessThan(0.01);
  });

  it("keeps a carried prop in its player's hands, and in those that others see", async () => {
    const room = await openRoom({ plugins: [carrying], setUp: (sim) => addCrate(sim, 0, 0.2, 0.7) });
    const [player, watcher] = [await room.join(), await room.join(room.spawn(8, 0))];
    const held = carry(room.sim, player.entity, room.made);
    room.run(90);
    player.hero.control.move.set(0, 0, 1);
    room.run(60);
    const gap = (prop, carrier) => prop.object3d.position.distanceTo(drawn(carrier, 'leftHand'));
    expect(gap(player.made, player.hero)).toBeLessThan(0.35);
    expect(gap(watcher.made, watcher.see(player.entity))).toBeLessThan(0.35);
    player.hero.control.move.set(0, 0, 0);
    held.throw();
    room.run(300);
    for (const { made } of [player, watcher])
      expect(made.object3d.position.distanceTo(room.made.object3d.position)).toBeLessThan(0.01);
    expect(player.hero.carrying).toBeUndefined();
  });
});

it('seats a player on a mount that it steers, on every side, and lets it off again', async () => {
  const room = await openRoom({ plugins: [attachments] });
  const mount = room.spawn(2, 0);
  const [player, watcher] = [await room.join(), await room.join(room.spawn(8, 0))];
  const ride = attach(room.sim, player.entity, mount, { position: { x: 0, y: 2, z: 0 } });
  room.run(60);
  player.hero.control.move.set(0, 0, 1);
  room.run(60, () => {
    for (const { see } of [player, watcher]) {
      expect(see(player.entity).attachment.parent).toBe(see(mount));
      const offset = see(player.entity).object3d.position.clone().sub(see(mount).object3d.position);
      expect(offset.distanceTo({ x: 0, y: 2, z: 0 })).toBeLessThan(0.001);
    }
  });
  expect(mount.transform.position.z).toBeGreaterThan(2);
  player.hero.control.move.set(0, 0, 0);
  ride.remove();
  room.run(180);
  expect([player.hero.attachment, player.hero.remote]).toEqual([undefined, undefined]);
  for (const { see } of [player, watcher])
    expect(see(player.entity).object3d.position.distanceTo(player.entity.transform.position)).toBeLessThan(
      0.01,
    );
});

describe("a game's own state", () => {
  const health = {
    name: 'health',
    install(app) {
      const hooks = { save: (value) => value, load: (saved) => saved };
      for (const name of ['health', 'score', 'secret']) app.component(name, hooks);
      app.component('foe', { save: (foe, refs) => refs.entity(foe), load: (id, refs) => refs.entity(id) });
      return app.event('hurt');
    },
  };

  it('carries registered components and events, and keeps what is `serverOnly`', async () => {
    const room = await openRoom({ plugins: [health], serverOnly: ['secret'] });
    const { world } = room.sim;
    const [other, game] = [room.spawn(3, 0), world.add({ score: { red: 0 } })];
    const player = await room.join();
    const hurt = [];
    player.sim.on('hurt', (event) => hurt.push(event));
    for (const entity of [other, player.entity]) {
      world.addComponent(entity, 'health', { points: 99.9 });
      world.addComponent(entity, 'secret', 'plans');
      room.sim.use(health)(entity, { damage: 0.1, by: other, at: new Vector3(1, 2, 3) });
    }
    world.addComponent(other, 'foe', player.entity);
    game.score.red = 3;
    room.run(40);
    for (const copy of [player.see(other), player.hero])
      expect([copy.health, copy.secret]).toEqual([{ points: 99.9 }, undefined]);
    expect(player.see(other).foe).toBe(player.hero);
    expect(player.see(game).score).toEqual({ red: 3 });
    expect(hurt.map(({ damage, by, at }) => [damage, by === player.see(other), ...at])).toEqual([
      [0.1, true, 1, 2, 3],
      [0.1, true, 1, 2, 3],
    ]);
    for (const entity of [other, player.entity]) world.removeComponent(entity, 'health');
    room.run(40);
    expect([player.see(other).health, player.hero.health]).toEqual([undefined, undefined]);
  });

  it('names a component that the client has no plug-in for, once, and plays on', async () => {
    const errors = [];
    const room = await openRoom({ errors, setUp: (sim, isServer) => isServer && sim.use(health) });
    const { entity, hero } = await room.join(room.sim.world.update(room.spawn(), { health: 5 }));
    await new Promise((resolve) => setTimeout(resolve));
    hero.control.move.set(0, 0, 1);
    room.run(60);
    expect(errors.map(({ message }) => message)).toEqual([
      expect.stringMatching(/"health".*Install its plug-in/),
    ]);
    expect(entity.transform.position.z).toBeGreaterThan(1);
  });

  it('opens a door of the set-up, for a latecomer too', async () => {
    const open = new AnimationClip('Open', 0.5, [new NumberKeyframeTrack('.position[x]', [0, 0.5], [0, 2])]);
    const room = await openRoom({ setUp: (sim) => sim.animate(new Object3D(), [open]) });
    const early = await room.join();
    room.made.animator.play('Open');
    room.run(240);
    const late = await room.join(room.spawn(2, 0));
    expect([early, late].map(({ made }) => made.object3d.position.x)).toEqual([2, 2]);
    room.made.animator.playing[0].speed = -1;
    room.run(60);
    expect([early, late].map(({ made }) => made.object3d.position.x)).toEqual([0, 0]);
  });
});

describe('hits', () => {
  /** A jab at the moment that the attacker sees a runner cross in front. Returns who heard of a strike. */
  async function jabAtRunner(maxRewind: number | undefined, hitBoxes: boolean) {
    const character = await loadMannequin();
    character.clips.edit('Attack1', { windows: [{ name: 'hit', start: 0.25, end: 0.35 }] });
    const actions = { jab: ({ animator }) => animator.play('Attack1', { rootMotion: false }) };
    const room = await openRoom({ characters: { character }, actions, maxRewind });
    const [attacker, runner] = [room.spawn(), room.spawn(-6, 0.75)];
    addHitShape(room.sim, attacker, 'leftHand');
    if (hitBoxes) room.sim.ragdoll(runner, { hitBoxes });
    const player = await room.join(attacker);
    const struck = [room.sim, player.sim].map((sim) => {
      const events = [];
      sim.on('strike', (event) =>
        events.push({ ...event, from: event.point.distanceTo(event.target.transform.position) }),
      );
      return events;
    });
    runner.control.move.set(1, 0, 0);
    const seen = player.see(runner);
    room.runUntil(() => seen.transform.position.x > -0.3 * runner.controller.settings.groundMaxSpeed);
    player.client.request('jab');
    room.run(90);
    return { struck, runner, seen };
  }

  it.each([false, true])('lands on what the attacker saw, with hit boxes %s', async (hitBoxes) => {
    const { struck, runner, seen } = await jabAtRunner(undefined, hitBoxes);
    expect(struck.map((events) => events.length)).toEqual([1, 1]);
    const [[judged], [told]] = struck;
    expect([judged.target === runner, told.target === seen]).toEqual([true, true]);
    expect([told.limb?.name, told.shape.name]).toEqual([judged.limb?.name, judged.shape.name]);
    expect(!!judged.limb).toBe(hitBoxes);
    // The point is on the runner where it is now, for the handler's push.
    expect(judged.from).toBeLessThan(1.8);
  });

  it('goes no farther back than `maxRewind`', async () => {
    expect((await jabAtRunner(0.1, false)).struck).toEqual([[], []]);
  });
});
