import { PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { avatarFile, type Change } from '../support/avatar-files.js';
import {
  compareSprings,
  loadAvatar,
  loadOracle,
  nodeOf,
  placeIn,
  romp,
  spawnAvatar,
} from '../support/avatars.js';
import { frames } from '../support/bodies.js';

const shared = loadAvatar(avatarFile(1));
/** The end of the hair in the head's space, from the generator's offsets. */
const REST = new Vector3(0.02, -0.36, -0.16);
const tip = (hero) => placeIn(hero, 'HairEnd', 'Head');

const extended =
  (node: string, shape): Change =>
  (json, at) => {
    const { colliders, colliderGroups } = json.extensions.VRMC_springBone;
    const extensions = { VRMC_springBone_extended_collider: { specVersion: '1.0', shape } };
    colliderGroups[0].colliders.push(
      colliders.push({ node: at(node), shape: { sphere: {} }, extensions }) - 1,
    );
  };

describe("a VRM's springs, with no call but spawn", () => {
  it.each([
    ['0.x', 0, undefined],
    ['1.0', 1, undefined],
    ['1.0 with a plane', 1, extended('Chest', { plane: { offset: [0, 0, -0.25], normal: [0, 0, 1] } })],
    ['1.0 inside a sphere', 1, extended('Head', { sphere: { radius: 0.42, inside: true } })],
    ['1.0 with a collider that swings', 1, extended('Tail3', { sphere: { radius: 0.6 } })],
  ] as const)(
    "stay within 1 mm of three-vrm's through a run, a jump and stops: %s",
    async (_, version, change) => {
      const file = avatarFile(version, change);
      const { sim, hero, character, errors } = await spawnAvatar(file);
      romp(sim, hero);
      const { gap, swing } = compareSprings(sim, hero, await loadOracle(file), 150);
      expect(swing).toBeGreaterThan(0.2);
      expect(gap).toBeLessThan(0.001);
      expect([...character.warnings, ...errors]).toEqual([]);
    },
  );

  it('swing as they do at 60 frames a second at 30 and at 144', async () => {
    const paths = [];
    for (const fps of [60, 30, 144]) {
      const { sim, hero } = await spawnAvatar(await shared);
      romp(sim, hero);
      const path = [];
      frames(sim, 2.5 * fps, (frame) => (frame + 1) % (fps / 6) === 0 && path.push(tip(hero)), fps);
      paths.push(path);
    }
    // The hair is half a metre long, and is thrown about by more than that.
    for (const path of paths.slice(1))
      expect(Math.max(...path.map((place, at) => place.distanceTo(paths[0][at])))).toBeLessThan(0.05);
  });

  it.each([
    ['loaded at twice the size', { scale: 2 }, 1],
    ['whose object is scaled', {}, 2],
  ])('swing alike on an avatar %s, at twice the speed', async (_, loading, scale) => {
    const [small, large] = [await spawnAvatar(await shared), await spawnAvatar(avatarFile(1), loading)];
    large.hero.object3d.scale.setScalar(scale);
    [small, large].forEach(({ sim, hero }, at) => {
      const slide = (pose) => {
        const place = pose.getPosition('Root', new Vector3());
        pose.setPosition('Root', place.setZ(0.3 * (at + 1) * Math.sin(sim.tick / 6)).setY(0));
      };
      sim.addPoseStep(hero, slide);
      frames(sim, 50);
    });
    expect(tip(small.hero).distanceTo(REST)).toBeGreaterThan(0.05);
    expect(tip(large.hero).distanceTo(tip(small.hero))).toBeLessThan(0.001);
  });

  it("are each copy's own, instanced or not", async () => {
    const { sim, hero, character } = await spawnAvatar(await shared);
    const [twin, still] = [3, 6].map((x) =>
      sim.spawn({ character, position: { x, y: 0, z: 0 }, instanced: true }),
    );
    for (const { control } of [hero, twin]) control.move.set(0, 0, 1);
    frames(sim, 40);
    expect(tip(twin).distanceTo(tip(hero))).toBeLessThan(0.001);
    expect(tip(twin).distanceTo(REST)).toBeGreaterThan(0.2);
    expect(tip(still).distanceTo(REST)).toBeLessThan(0.03);
    expect(placeIn(twin, 'Jewel', 'Head').z).toBeLessThan(-0.03);
  });
});

describe('springs stay calm', () => {
  /** The farthest that the tip moves in a frame, in the head's space. */
  function fastest(sim, hero, count: number) {
    let [last, most] = [tip(hero), 0];
    frames(sim, count, () => (most = Math.max(most, last.distanceTo((last = tip(hero))))));
    return most;
  }
  async function settled(move: number) {
    const made = await spawnAvatar(await shared);
    made.hero.control.move.set(0, 0, move);
    frames(made.sim, 90);
    return made;
  }

  it('through a teleport that turns the character round', async () => {
    const { sim, hero } = await settled(0);
    hero.controller.teleport({ x: 0.8, y: 0, z: 0 }, new Quaternion(0, 1, 0, 0));
    expect(fastest(sim, hero, 20)).toBeLessThan(0.002);
  });

  it('when the model is moved far with no teleport', async () => {
    const { sim, hero } = await settled(0);
    hero.characterView.model.position.x = 30;
    expect(fastest(sim, hero, 20)).toBeLessThan(0.002);
  });

  it('and keep trailing through a restore in a run, even on every frame', async () => {
    const { sim, hero } = await settled(1);
    const [saved, trailing] = [sim.snapshot(), tip(hero)];
    frames(sim, 15);
    sim.restore(saved);
    expect(fastest(sim, hero, 10)).toBeLessThan(0.005);
    frames(sim, 20, () => sim.restoreCharacter(hero, sim.snapshotCharacter(hero)));
    expect(trailing.distanceTo(REST)).toBeGreaterThan(0.2);
    expect(tip(hero).distanceTo(trailing)).toBeLessThan(0.01);
  });

  it('through a pause in mid-swing, and go on as if there had been none', async () => {
    const [paused, straight] = [await settled(1), await settled(1)];
    for (const { sim, hero } of [paused, straight]) {
      hero.control.move.set(0, 0, 0);
      frames(sim, 8);
    }
    paused.sim.paused = true;
    expect(fastest(paused.sim, paused.hero, 10)).toBe(0);
    paused.sim.paused = false;
    for (const { sim } of [paused, straight]) frames(sim, 8);
    expect(tip(paused.hero).distanceTo(tip(straight.hero))).toBeLessThan(1e-5);
  });

  it('through a frame of ten seconds in a run', async () => {
    const { sim, hero } = await settled(1);
    const trailing = tip(hero);
    sim.update(10);
    expect(tip(hero).distanceTo(trailing)).toBeLessThan(0.005);
  });

  it('after a pose step has shrunk the head to nothing for a while', async () => {
    const { sim, hero, errors } = await settled(0);
    const hanging = tip(hero);
    const remove = sim.addPoseStep(hero, (pose) => pose.setLocalScale('Head', 0));
    frames(sim, 7, undefined, 45);
    remove();
    frames(sim, 90);
    expect(tip(hero).distanceTo(hanging)).toBeLessThan(0.01);
    expect(errors).toEqual([]);
  });

  it('as level of detail fades them out and in', async () => {
    const { sim, hero } = await settled(1);
    const camera = new PerspectiveCamera();
    let distance = 100;
    sim.addSystem('frame', () =>
      camera.position.copy(hero.object3d.position).add({ x: 0, y: 1, z: distance }),
    );
    sim.levelOfDetail = { camera };
    // A fade of 0.3 s has 18 frames to cover the half metre.
    expect(fastest(sim, hero, 30)).toBeLessThan(0.06);
    expect(tip(hero).distanceTo(REST)).toBeLessThan(1e-5);
    expect(nodeOf(hero, 'Earring').quaternion.w).toBe(1);
    distance = 4;
    expect(fastest(sim, hero, 40)).toBeLessThan(0.06);
    expect(tip(hero).distanceTo(REST)).toBeGreaterThan(0.2);
  });
});
