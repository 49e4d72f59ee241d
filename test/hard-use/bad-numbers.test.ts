import { aim, lookAt, mantle, naturalMotion, placeFeet, reach, vault, warp } from 'surefoot';
import { AnimationClip, Object3D, Quaternion, Scene, Vector3, VectorKeyframeTrack } from 'three';
import { describe, expect, it } from 'vitest';
import { block, onFloor, sharedMannequin } from '../support/stage.js';

const BAD = [NaN, Infinity, -Infinity, 1e30, -1];

const at = (x: number) => new Vector3(x, 0, 1);
const turn = (y: number) => new Quaternion(0, y, 0, 1);

/** Each way in which a number can reach a character, but its controller's settings, which have their own tests. */
const WAYS: Record<string, (bad: number, sim, hero) => unknown> = {
  'control.move': (bad, _, hero) => (hero.control.move.x = bad),
  'control.face': (bad, _, hero) => (hero.control.face = at(bad)),
  'transform.position': (bad, _, hero) => (hero.transform.position.x = bad),
  'transform.rotation': (bad, _, hero) => (hero.transform.rotation.y = bad),
  'controller.velocity': (bad, _, hero) => (hero.controller.velocity.y = bad),
  'settings.gravity': (bad, _, hero) => (hero.controller.settings.gravity.y = bad),
  'settings.groundMaxSpeed': (bad, _, hero) => (hero.controller.settings.groundMaxSpeed = bad),
  'settings.radius': (bad, _, hero) => (hero.controller.settings.radius = bad),
  'settings.height': (bad, _, hero) => (hero.controller.settings.height = bad),
  'a root motion request': (bad, sim, hero) =>
    sim.addSystem('rootMotion', () => hero.controller.rootMotion.translation.setX(bad)),
  teleport: (bad, _, hero) => hero.controller.teleport(at(bad), turn(bad)),
  addImpulse: (bad, _, hero) => hero.controller.addImpulse(at(bad)),
  jump: (bad, _, hero) => hero.controller.jump(bad),
  'a position to spawn at': (bad, sim, { character }) => sim.spawn({ character, position: at(bad) }),
  'a capsule to spawn': (bad, sim) => sim.spawn({ controller: { radius: bad, height: 2 * bad } }),
  'a model offset': (bad, sim, { character }) => sim.spawn({ character, modelOffset: { position: at(bad) } }),
  ...Object.fromEntries(
    ['fade', 'speed', 'from', 'weight', 'repeat', 'layer', 'steer'].map((option) => [
      `play's ${option}`,
      (bad, _, hero) => hero.animator.play('Roll', { loop: true, [option]: bad }),
    ]),
  ),
  seek: (bad, _, hero) => hero.animator.play('Roll').seek(bad),
  stop: (bad, _, hero) => hero.animator.play('Roll').stop(bad),
  'animator.timeScale': (bad, _, hero) => (hero.animator.timeScale = bad),
  'a parameter': (bad, sim, hero) => sim.addSystem('animation', () => hero.animator.set('speed', bad)),
  'a warp target': (bad, sim, hero) => warp(sim, hero, 'Roll', at(bad)),
  'a warp target that changes': (bad, sim, hero) => {
    const target = at(2);
    warp(sim, hero, 'Roll', target);
    target.x = bad;
  },
  "a warp's distance": (bad, sim, hero) => warp(sim, hero, 'Roll', at(2), { distance: bad }),
  mantle: (bad, sim, hero) => mantle(sim, hero, { reach: bad, maxHeight: bad }),
  vault: (bad, sim, hero) => vault(sim, hero, { direction: at(bad), maxThickness: bad }),
  naturalMotion: (bad, sim, hero) => naturalMotion(sim, hero, { braking: bad }),
  placeFeet: (bad, sim, hero) => placeFeet(sim, hero, { fade: bad }),
  ...Object.fromEntries(
    [lookAt, aim, reach].map((correct) => [
      `the target of ${correct.name}`,
      (bad, sim, hero) => {
        const target = new Object3D();
        correct(sim, hero, target);
        target.position.x = bad;
      },
    ]),
  ),
  'a pose step': (bad, sim, hero) => sim.addPoseStep(hero, (pose) => pose.rotate('Head', turn(bad))),
  "a ragdoll's strength": (bad, sim, hero) => sim.ragdoll(hero, { powered: true, strength: bad }),
  'a hit': (bad, sim, hero) => sim.ragdoll(hero, { powered: true }).hit('head', at(bad)),
  "a hit's point": (bad, sim, hero) => sim.ragdoll(hero).hit('head', at(1), at(bad)),
  'a ray': (bad, sim) => sim.raycast(at(bad), at(1), { maxDistance: bad }),
  'a level': (bad, sim) => sim.addLevel(block([1, 1, 1], [bad, 0, -5])),
  'sim.timeScale': (bad, sim) => (sim.timeScale = bad),
  present: (bad, sim) => sim.present(bad, bad),
};

const skinOf = ({ object3d }) => [
  ...object3d.getObjectByProperty('isSkinnedMesh', true).skeleton.boneMatrices,
];

/** Two characters run side by side, and something happens to one. */
async function run(happen: (sim, hero) => unknown) {
  const character = await sharedMannequin();
  const sim = await onFloor({ scene: new Scene() });
  const errors = [];
  sim.on('error', ({ error }) => errors.push(error));
  const [hero, bystander] = [0, 30].map((z) => sim.spawn({ character, position: { x: 0, y: 0, z } }));
  for (const { control } of [hero, bystander]) control.move.set(0, 0, 0.6);
  placeFeet(sim, bystander);
  for (let frame = 0; frame < 16; frame++) {
    try {
      if (frame === 3) happen(sim, hero);
    } catch (error) {
      errors.push(error);
    }
    sim.update(1 / 50);
  }
  const positions = [...sim.world.with('controller')].flatMap(({ transform, controller }) => [
    ...transform.position,
    ...transform.rotation,
    ...Object.values(controller.body.translation()),
  ]);
  const result = {
    errors,
    numbers: [...positions, ...skinOf(hero)],
    bystander: [...bystander.transform.position, ...skinOf(bystander)],
  };
  sim.dispose();
  return result;
}

describe('NaN, an infinite, a huge or a negative number', () => {
  it.each(Object.entries(WAYS))(
    'in %s is explained or is harmless, and reaches nobody else',
    async (_, way) => {
      const expected = (await run(() => {})).bystander;
      for (const bad of BAD) {
        const { errors, numbers, bystander } = await run((sim, hero) => way(bad, sim, hero));
        // A clear error is two sentences: the cause, and the remedy or what was done instead.
        expect(
          errors.map(String).filter((message) => !/\. [A-Z].*\.$/.test(message)),
          `${bad}`,
        ).toEqual([]);
        expect(numbers.every(Number.isFinite), `${bad}`).toBe(true);
        expect(bystander, `${bad}`).toEqual(expected);
      }
    },
  );
});

it('plays a clip of no length as a pose, looped or not, that moves nothing', async () => {
  const sim = await onFloor();
  const door = new Object3D();
  const clip = new AnimationClip('Open', 0, [new VectorKeyframeTrack('.position', [0], [0, 2, 0])]);
  const { animator } = sim.animate(door, [clip]);
  for (const options of [{}, { loop: true }, { loop: 'pingPong', speed: -3 }] as const) {
    animator.play('Open', options);
    for (let frame = 0; frame < 20; frame++) sim.update(1 / 50);
    expect(door.position.toArray()).toEqual([0, 2, 0]);
    expect(animator.rootDelta.translation.length()).toBe(0);
  }
});

it('counts a huge frame as a quarter of a second', async () => {
  const sim = await onFloor();
  sim.update(1e300);
  expect(sim.tick).toBe(15);
});
