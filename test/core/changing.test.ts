import { readFileSync } from 'node:fs';
import { Animator, createGraph, loadCharacter, lookAt, mantle, warp } from 'surefoot';
import { Scene, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it } from 'vitest';
import { emptySimulation } from '../snapshot/game.js';
import { at } from '../snapshot/scene.js';
import { block, MANNEQUIN_PATH, sharedMannequin, steps } from '../support/stage.js';

let loading;
const sharedGiant = () => (loading ??= loadCharacter(MANNEQUIN_PATH, { name: 'giant', height: 2.7 }));

async function start(options = {}) {
  const sim = await emptySimulation({ scene: new Scene() });
  sim.addLevel(block([200, 1, 200], [0, -0.5, 0]));
  const character = await sharedMannequin();
  const hero = sim.spawn({ character, ...options });
  const show = (frames) => Array.from({ length: frames }, () => sim.update(1 / 60));
  const bone = (name) => hero.object3d.getObjectByName(name).getWorldPosition(new Vector3());
  const meshes = () => hero.object3d.getObjectsByProperty('isSkinnedMesh', true).length;
  const running = () => new Animator(character, createGraph(character, { root: 'Run' }));
  show(6);
  return { sim, hero, character, show, bone, meshes, running };
}

describe('replacing or removing a component', () => {
  it.each(['update', 'remove and add'])('draws a new animator, on the same meshes: %s', async (way) => {
    const { sim, hero, show, bone, meshes, running } = await start();
    const before = meshes();
    if (way === 'update') sim.world.update(hero, { animator: running() });
    else {
      sim.world.removeComponent(hero, 'animator');
      sim.world.addComponent(hero, 'animator', running());
    }
    const strides = Array.from(
      { length: 40 },
      () => (show(1), hero.object3d.worldToLocal(bone('LeftFoot')).z),
    );
    expect(Math.max(...strides) - Math.min(...strides)).toBeGreaterThan(0.5);
    expect(meshes()).toBe(before);
  });

  it.each([
    'controller',
    'animator',
    'character',
    'characterView',
    'object3d',
    'motionWarp',
    'ragdoll',
    'poseCorrections',
  ])('goes on without its %s, whatever was under way', async (name) => {
    for (const isDown of [false, true]) {
      const { sim, hero, show } = await start();
      lookAt(sim, hero, at(5, 1, 5));
      const roll = warp(sim, hero, 'Roll', at(0, 0, 4));
      sim.ragdoll(hero, { powered: true, fall: isDown });
      show(5);
      sim.world.removeComponent(hero, name);
      show(100);
      expect(roll.outcome).toBeDefined();
      sim.restore(sim.snapshot());
      sim.world.remove(hero);
      expect(sim.physics.bodies.len()).toBe(0);
    }
  });

  it('leaves a mantle free to arrive under a function in controller.mode', async () => {
    const { sim, hero } = await start();
    sim.addLevel(block([4, 1.2, 4], [0, 0.6, 2.6]));
    sim.step();
    hero.controller.mode = ({ velocity }) => velocity.set(0, 0, 0);
    const climb = mantle(sim, hero);
    steps(sim, 180);
    expect([climb.outcome, hero.transform.position.y]).toEqual(['arrived', expect.closeTo(1.2, 2)]);
  });

  it("shares no control between one simulation's fallen character and another's", async () => {
    const [first, second] = [await start(), await start()];
    first.sim.ragdoll(first.hero);
    first.sim.addSystem('rootMotion', () => (first.hero.controller.control.crouch = true));
    first.sim.step();
    const ragdoll = second.sim.ragdoll(second.hero);
    steps(second.sim, 120);
    ragdoll.getUp();
    steps(second.sim, 60, () => expect(second.hero.controller.crouching).toBe(false));
  });
});

describe('setCharacter', () => {
  it.each([false, true])('keeps the place, the velocity and the IK, with instanced %s', async (instanced) => {
    const { sim, hero, show, bone, meshes } = await start({ instanced, controller: { jumpSpeed: 7 } });
    const gaze = lookAt(sim, hero, at(50, 2, 50));
    hero.control.move.set(0, 0, 1);
    show(60);
    const { controller, object3d } = hero;
    const before = [hero.transform.position.clone(), controller.velocity.clone(), meshes()];
    const head = bone('Head').y;
    sim.setCharacter(hero, await sharedGiant());
    expect([hero.transform.position, controller.velocity, meshes()]).toEqual(before);
    show(60);
    expect([hero.controller === controller, hero.object3d === object3d, gaze.influence]).toEqual([
      true,
      true,
      1,
    ]);
    expect([controller.settings.height, controller.settings.jumpSpeed]).toEqual([expect.closeTo(2.7, 2), 7]);
    expect(bone('Head').y / head).toBeCloseTo(1.5, 0);
  });

  it('ends a warp, and leaves a fallen body lying', async () => {
    const { sim, hero, character, show, bone } = await start();
    const roll = warp(sim, hero, 'Roll', at(0, 0, 4));
    sim.setCharacter(hero, await sharedGiant());
    expect(roll.outcome).toBe('interrupted');
    const ragdoll = sim.ragdoll(hero);
    show(240);
    const [bodies, hips] = [sim.physics.bodies.len(), bone('Hips')];
    sim.setCharacter(hero, character);
    show(60);
    expect([hero.ragdoll === ragdoll, ragdoll.state, sim.physics.bodies.len()]).toEqual([
      true,
      'fallen',
      bodies,
    ]);
    expect(bone('Hips').distanceTo(hips)).toBeLessThan(0.3);
    ragdoll.getUp();
    show(200);
    expect([ragdoll.state, bone('Head').y]).toEqual(['standing', expect.closeTo(1.55, 0)]);
  });

  it('is undone by a restore, and made again in another simulation', async () => {
    const [{ sim, hero, character, show, meshes }, other] = [await start(), await start()];
    sim.ragdoll(hero, { hitBoxes: true });
    const [before, count] = [sim.snapshot(), meshes()];
    sim.setCharacter(hero, await sharedGiant());
    show(5);
    other.sim.restore(sim.snapshot());
    other.show(5);
    sim.restore(before);
    show(5);
    expect([hero.character === character, meshes(), other.hero.character.name]).toEqual([
      true,
      count,
      'giant',
    ]);
    expect(sim.raycast(at(0, 1.65, 5), at(0, 0, -1)).limb.name).toBe('head');
  });

  it('changes nothing if the graph does not fit', async () => {
    const { sim, hero, character } = await start();
    const giant = await sharedGiant();
    expect(() => sim.setCharacter(hero, giant, { graph: { root: 'Fly' } })).toThrow(/"Fly"/);
    expect([hero.character === character, hero.controller.settings.height]).toEqual([true, character.height]);
  });
});

it('has a character that has spawned take up a gait that addClips brings', async () => {
  const { scene, animations } = await new GLTFLoader().parseAsync(
    new Uint8Array(readFileSync(MANNEQUIN_PATH)).buffer,
    '',
  );
  const only = (...names) => ({ scene, animations: animations.filter(({ name }) => names.includes(name)) });
  const character = await loadCharacter(only('Idle', 'Walk'));
  const { sim, hero } = await start({ character });
  hero.control.move.set(0, 0, 1);
  steps(sim, 60);
  await character.addClips([only('Run')]);
  steps(sim, 90);
  expect(hero.animator.isPlaying('Run')).toBe(true);
  expect(hero.controller.velocity.z).toBeCloseTo((await sharedMannequin()).clips.get('Run').motion.speed, 0);
});

describe('a restore', () => {
  it('keeps two skins of one rig apart', async () => {
    const [red, blue] = await Promise.all(
      ['red', 'blue'].map((name) => loadCharacter(MANNEQUIN_PATH, { name })),
    );
    const [server, client] = [await emptySimulation(), await emptySimulation()];
    for (const sim of [server, client]) sim.spawn({ character: red });
    server.spawn({ character: blue, position: at(3, 0, 0) });
    client.restore(server.snapshot());
    expect([1, 2].map((id) => client.entityOf(id).character.name)).toEqual(['red', 'blue']);
    for (const asset of [red, blue]) asset.dispose();
  });

  it.each(['snapshot', 'snapshotCharacter'])(
    'closes a window that it cuts short, from a %s',
    async (kind) => {
      const { sim, hero, character } = await start();
      const bytes = kind === 'snapshot' ? sim.snapshot() : sim.snapshotCharacter(hero);
      const heard: string[] = [];
      for (const type of ['windowStart', 'windowEnd']) sim.on(type, () => heard.push(type));
      hero.animator.play(
        character.clips.get('Attack1').with({ windows: [{ name: 'hit', start: 0.2, end: 0.4 }] }),
      );
      steps(sim, 16);
      if (kind === 'snapshot') sim.restore(bytes);
      else sim.restoreCharacter(hero, bytes);
      steps(sim, 120);
      expect(heard).toEqual(['windowStart', 'windowEnd']);
    },
  );

  it('puts back the graph that setGraph replaced, and replays its fade exactly', async () => {
    const { sim, hero } = await start();
    const before = sim.snapshot();
    hero.animator.setGraph({ root: 'Run' }, { fade: 0.5 });
    steps(sim, 10);
    const during = sim.snapshot();
    steps(sim, 60);
    const end = hero.transform.position.clone();
    sim.restore(before);
    steps(sim, 60);
    expect(hero.transform.position.length()).toBeLessThan(0.01);
    sim.restore(during);
    steps(sim, 60);
    expect([hero.transform.position, end.z > 2]).toEqual([end, true]);
  });
});
