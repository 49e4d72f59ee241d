import { naturalMotion } from 'surefoot';
import { buildNavmesh } from 'surefoot/navigation';
import { firstPerson, lockToPlane, sideView, thirdPerson, topDown } from 'surefoot/player';
import { attach } from 'surefoot/traversal';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { addBlocks, addMover, run, vector } from '../support/arena.js';
import { twoRooms } from '../support/doorway.js';
import { fakePage } from '../support/fake-page.js';
import { sharedMannequin } from '../support/stage.js';
import { forwardOf } from '../support/walks.js';
import { stage } from './stage.js';

const character = await sharedMannequin();

async function setUp(start = thirdPerson, options = {}, spawn: object = { character }) {
  const made = await stage();
  const page = fakePage();
  const hero = made.sim.spawn(spawn);
  const player = start(made.sim, hero, { camera: made.camera, element: page.element, ...options });
  made.play(0.05);
  const head = () => hero.object3d.getObjectByName('Head').getWorldPosition(new Vector3());
  /** Clicks where a point of the world is drawn. */
  const click = (point: Vector3) => {
    const { x, y } = point.clone().project(made.camera);
    for (const buttons of [1, 0]) page.mouse(buttons ? 'down' : 'up', buttons, 400 * (1 + x), 200 * (1 - y));
  };
  /** The farthest that the camera moves in one frame. */
  const longestStep = (seconds: number) => {
    const last = made.camera.position.clone();
    let longest = 0;
    made.play(seconds, () => {
      longest = Math.max(longest, last.distanceTo(made.camera.position));
      last.copy(made.camera.position);
    });
    return longest;
  };
  return { ...made, ...page, hero, player, head, click, longestStep, position: hero.transform.position };
}

const spread = (values: number[]) => Math.max(...values) - Math.min(...values);

describe('first person', () => {
  it('holds the eye steady at a run, while the head bobs', async () => {
    const { down, play, camera, head } = await setUp(firstPerson, { run: 'always' });
    down('KeyW');
    play(2);
    const [eyes, heads] = [[], []];
    play(1, () => (eyes.push(camera.position.clone()), heads.push(head())));
    expect(spread(heads.map(({ y }) => y))).toBeGreaterThan(0.03);
    for (const axis of 'xy') expect(spread(eyes.map((eye) => eye[axis]))).toBeLessThan(0.01);
    expect(camera.position.distanceTo(head())).toBeLessThan(0.25);
  });

  it('goes with a head that is drawn far from the top of the capsule, and keeps out of a wall', async () => {
    const { sim, hero, play, camera, head, box } = await setUp(firstPerson);
    sim.addPoseStep(hero, (pose) => pose.setPosition('Hips', vector(0, 0.1, 0.5)));
    play(0.05);
    expect(camera.position.distanceTo(head())).toBeLessThan(0.35);
    box([4, 4, 1], [0, 2, 0.9]);
    play(0.1);
    expect(camera.position.z).toBeLessThan(0.4 - camera.near);
  });

  it('faces where it looks, and sees from near the top of a bare capsule', async () => {
    const { player, hero, play, camera } = await setUp(firstPerson, {}, {});
    player.view.orbit(-Math.PI / 2, 0);
    play(0.5);
    expect(forwardOf(hero).x).toBeCloseTo(1, 3);
    expect(camera.position.y).toBeCloseTo(0.92 * 1.8, 2);
  });
});

describe('the camera', () => {
  it('blends between all four modes, and leaves the model and the lens as it found them', async () => {
    const { player, hero, camera, longestStep } = await setUp(thirdPerson, {
      modes: { firstPerson: { fov: 80 } },
    });
    const meshes = hero.object3d.getObjectsByProperty('isMesh', true);
    const stateOf = () =>
      meshes.flatMap(({ geometry, material, onBeforeRender }) => [geometry.id, material.id, onBeforeRender]);
    const before = [stateOf(), camera.fov];
    for (const mode of ['firstPerson', 'topDown', 'sideView', 'firstPerson', 'thirdPerson'] as const) {
      player.view.mode = mode;
      expect(player.view.settings).toBe(player.view.modes[mode]);
      // No way is longer than 25 m, which in 0.6 s is 0.7 m a frame, and half as much again at the fastest.
      expect(longestStep(0.65)).toBeLessThan(1.1);
      expect(longestStep(0.05)).toBeLessThan(0.01);
      expect(camera.fov).toBe(mode === 'firstPerson' ? 80 : 50);
    }
    expect([stateOf(), camera.fov]).toEqual(before);
    expect(() => (player.view.mode = 'top')).toThrow(/mode is "top". Give "thirdPerson" or/);
  });

  it('blends back from a cut scene with a level horizon, or cuts if it is told to', async () => {
    const { player, camera, play, longestStep } = await setUp(thirdPerson, {}, {});
    const home = camera.position.clone();
    const playScene = () => {
      player.view.enabled = false;
      camera.position.set(10, 5, 3);
      camera.lookAt(0, 0, 0);
      play(0.05);
      player.view.enabled = true;
    };
    playScene();
    expect(longestStep(0.3)).toBeLessThan(0.6);
    expect(camera.position.x).toBeCloseTo(5, 1);
    expect(vector(1).applyQuaternion(camera.quaternion).y).toBeCloseTo(0, 6);
    play(0.35);
    expect(camera.position.distanceTo(home)).toBeLessThan(1e-3);
    playScene();
    player.view.cut();
    play(1 / 60);
    expect(camera.position.distanceTo(home)).toBeLessThan(1e-3);
  });
});

describe('top-down', () => {
  it('goes to a click, which works no action, until a key takes over', async () => {
    const { click, play, position, player, down, hero } = await setUp(
      topDown,
      { bindings: { fire: ['MouseLeft'] } },
      {},
    );
    click(vector(3, 0, -2));
    play(1.5, () => expect(player.input.held('fire')).toBe(false));
    expect(position.distanceTo(vector(3, 0, -2))).toBeLessThan(0.05);
    click(vector(-4, 0, -2));
    play(0.1);
    down('KeyW');
    play(0.5);
    expect([hero.moveTo, position.x > 1, position.z < -3]).toEqual([undefined, true, true]);
  });

  it('goes round a wall with a navmesh, and to the foot of a wall that is clicked', async () => {
    const { sim, click, play, position, player } = await setUp(topDown, {}, { position: vector(3, 0, 1) });
    const level = twoRooms(1.5);
    sim.addLevel(level);
    player.settings.navmesh = await buildNavmesh(sim, level);
    play(0.05);
    click(vector(5, 1, 0.15));
    play(1);
    expect(position.distanceTo(vector(5, 0, 0.5))).toBeLessThan(0.1);
    click(vector(4, 0, -5));
    play(3);
    expect(position.distanceTo(vector(4, 0, -5))).toBeLessThan(0.05);
  });
});

it('steers a mount by clicks and in a plane, and sees from the saddle', async () => {
  const { sim, hero, player, click, play, down, camera, head } = await setUp(topDown);
  const mount = sim.spawn({ position: vector(1, 0, 0), controller: { groundMaxSpeed: 5 } });
  attach(sim, hero, mount, { position: vector(0, 1.5, 0) });
  play(0.3);
  click(vector(4, 0, 2));
  play(1.5);
  expect(mount.transform.position.distanceTo(vector(4, 0, 2))).toBeLessThan(0.05);
  player.view.mode = 'sideView';
  down('KeyA');
  play(0.1);
  mount.controller.addImpulse(vector(0, 0, 500));
  play(0.3);
  expect(mount.transform.position.z).toBeCloseTo(2, 1);
  player.view.mode = 'firstPerson';
  play(0.7);
  expect([mount.planeLock, camera.position.distanceTo(head()) < 0.25]).toEqual([undefined, true]);
});

describe('the side view', () => {
  it.each([false, true])(
    'stays in its plane through turns, rolls and shoves (natural motion: %s)',
    async (isNatural) => {
      const { sim, hero, down, up, play, position, player } = await setUp(sideView, { run: 'always' });
      if (isNatural) naturalMotion(sim, hero);
      const stay = () => expect(Math.abs(position.z)).toBeLessThan(1e-3);
      down('KeyW');
      for (const key of ['KeyD', 'KeyA', 'KeyD']) {
        down(key);
        play(0.1, stay);
        hero.controller.addImpulse(vector(0, 0, 300));
        if (key === 'KeyA') hero.animator.play('Roll');
        play(0.9, stay);
        up(key);
      }
      down('KeyA');
      play(1 / 60);
      up('KeyA');
      play(1.2, stay);
      expect(forwardOf(hero).x).toBeCloseTo(-1, 2);
      player.view.mode = 'thirdPerson';
      play(1 / 60);
      expect(hero.planeLock).toBeUndefined();
    },
  );

  it('is stopped by a slanted wall, and is not carried off by a deck', async () => {
    const { sim, down, play, position } = await setUp(sideView, {}, { position: vector(0, 0.2, 0) });
    addMover(sim, 'boxes', [3, 0.2, 40], (time) => ({ at: [0, 0.1, 2 * time] }));
    addBlocks(sim, 'boxes', [{ size: [0.2, 3, 12], at: [4, 1.5, 0], turn: [0, 1, 0] }]);
    play(0.3);
    expect(Math.abs(position.z)).toBeLessThan(0.002);
    down('KeyD');
    play(2, () => expect(Math.abs(position.z)).toBeLessThan(0.04));
    expect(Math.abs(position.z)).toBeLessThan(0.002);
    expect(position.x).toBeCloseTo(4 - 0.4 / Math.cos(1), 1);
  });

  it('has a lock that is saved, predicted, and taken along by a teleport', async () => {
    const { sim } = await stage();
    const hero = sim.spawn();
    const lock = lockToPlane(sim, hero, vector(1, 0, 0));
    hero.control.move.set(0.6, 0, 0.8);
    sim.step();
    const state = sim.snapshotCharacter(hero);
    lock.remove();
    sim.restoreCharacter(hero, state);
    for (let tick = 0; tick < 30; tick++) sim.stepCharacter(hero);
    expect([hero.transform.position.x, hero.transform.position.z > 2]).toEqual([0, true]);
    hero.controller.teleport(vector(7));
    sim.restore(sim.snapshot());
    run(sim, 0.3);
    expect(hero.transform.position.x).toBeCloseTo(7, 6);
    expect(() => lockToPlane(sim, hero, vector(0, 1, 0))).toThrow(/no level part/);
  });
});
