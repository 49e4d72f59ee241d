import { loadCharacter, lookAt, placeFeet } from 'surefoot';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { bone, drawn, frames, MANNEQUIN, spawnBody } from '../support/bodies.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { describeFeet, expectPlanted } from '../support/describe-moves.js';
import { SIDES, slope, stairs, walkCourse } from '../support/planted-feet.js';
import { block } from '../support/stage.js';

describeFeet(MANNEQUIN);

const ANKLE = 0.08;
const ankles = (hero) => SIDES.map((side) => drawn(hero, `${side}Foot`));
/** A kerb under the left foot, on whose edge the capsule stands. */
const onKerb = (height) => ({
  solids: [block([2, height, 2], [1.02, height / 2, 0])],
  position: { x: 0, y: height, z: 0 },
});

describe('placeFeet', () => {
  it('mends what a plain walk on stairs gets wrong', async () => {
    expect((await walkCourse(MANNEQUIN, stairs(0.18, 0.3), { placed: false })).gap).toBeGreaterThan(0.1);
  });

  it('plants a run up a slope and down stairs', async () => {
    expectPlanted(await walkCourse(MANNEQUIN, { ...slope(30), length: 9 }, { clip: 'Run' }));
    expectPlanted(await walkCourse(MANNEQUIN, stairs(0.15, 0.35, 24), { clip: 'Run', down: true }));
  });

  it('drops the pelvis to stand with one foot on a kerb', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, onKerb(0.25));
    const hips = drawn(hero, 'hips').y;
    placeFeet(sim, hero);
    frames(sim, 40);
    const [left, right] = ankles(hero);
    expect(left.y).toBeCloseTo(0.25 + ANKLE, 2);
    expect(right.y).toBeCloseTo(ANKLE, 2);
    expect(hips - drawn(hero, 'hips').y).toBeCloseTo(0.25, 1);
  });

  it('does not reach down a cliff', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, onKerb(2));
    placeFeet(sim, hero);
    frames(sim, 40);
    for (const { y } of ankles(hero)) expect(y).toBeCloseTo(2 + ANKLE, 2);
  });

  it('lays both soles along a slope that it stands across', async () => {
    const rotation = new Quaternion().setFromAxisAngle({ x: 0, y: 1, z: 0 }, 1);
    const { sim, hero } = await spawnBody(MANNEQUIN, {
      solids: [slope(30).level],
      position: { x: 0, y: 1.22, z: 3 },
      rotation,
    });
    placeFeet(sim, hero);
    frames(sim, 40);
    for (const side of SIDES) {
      const sole = new Vector3(0, 1, 0).applyQuaternion(
        bone(hero, `${side}Foot`).getWorldQuaternion(new Quaternion()),
      );
      expect(sole.angleTo(new Vector3(0, Math.sqrt(3), -1))).toBeLessThan(0.01);
    }
  });

  it('fades out in the air, and in again on landing, with no jump', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, onKerb(0.25));
    const { sim: plain, hero: twin } = await spawnBody(MANNEQUIN, onKerb(0.25));
    placeFeet(sim, hero);
    const gaps = [];
    const compare = () => (frames(plain, 1), gaps.push(ankles(twin)[1].y - ankles(hero)[1].y));
    frames(sim, 30, compare);
    hero.control.jump = twin.control.jump = true;
    frames(sim, 80, compare);
    expect(gaps[29]).toBeCloseTo(0.25, 2);
    expect(Math.abs(gaps[55])).toBeLessThan(0.002);
    expect(gaps.at(-1)).toBeCloseTo(0.25, 2);
    expect(Math.max(...gaps.slice(1).map((gap, frame) => Math.abs(gap - gaps[frame])))).toBeLessThan(0.1);
  });

  it('steps, one foot at a time, to keep up with a body that is turned where it stands', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { still: true });
    const { sim: plain, hero: twin } = await spawnBody(MANNEQUIN, { still: true });
    placeFeet(sim, hero, { fade: 0 });
    frames(sim, 2);
    let before = ankles(hero);
    sim.addSystem('rootMotion', () => (hero.controller.rootMotion.yaw = sim.tick < 90 ? 0.02 : 0));
    frames(sim, 150, () => {
      twin.controller.teleport(hero.transform.position, hero.transform.rotation);
      frames(plain, 1);
      const now = ankles(hero);
      expect(Math.min(...now.map((ankle, side) => ankle.distanceTo(before[side])))).toBeLessThan(0.001);
      before = now;
    });
    expect(Math.abs(hero.transform.rotation.y)).toBeGreaterThan(0.7);
    ankles(twin).forEach((ankle, side) => expect(ankle.distanceTo(before[side])).toBeLessThan(0.07));
  });

  it('starts afresh after a teleport, and survives the loss of its ground', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const kerb = sim.addLevel(block([2, 0.25, 2], [10, 0.125, 0]));
    placeFeet(sim, hero);
    frames(sim, 20);
    hero.controller.teleport({ x: 10, y: 0.25, z: 0 });
    frames(sim, 2);
    for (const { x, y } of ankles(hero))
      expect([Math.round(x), y]).toEqual([10, expect.closeTo(0.25 + ANKLE, 2)]);
    kerb.remove();
    sim.present();
    frames(sim, 60);
    for (const { y } of ankles(hero)) expect(y).toBeCloseTo(ANKLE, 2);
  });

  it('never jerks a foot or the pelvis while it starts, stops and turns on stairs', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, {
      solids: [stairs(0.17, 0.3, 20).level],
      position: { x: 0, y: 1.9, z: 4.1 },
    });
    placeFeet(sim, hero);
    frames(sim, 30);
    MathUtils.seededRandom(7);
    const heights = () => [...ankles(hero), drawn(hero, 'hips')].map(({ y }) => y);
    let [before, worst] = [heights(), 0];
    for (let leg = 0; leg < 30; leg++) {
      const [x, z, pace] = [0, 0, 0].map(() => MathUtils.seededRandom());
      const wanted = new Vector3(4 * x - 2, 0, 2 + 4 * z).sub(hero.transform.position).setY(0);
      hero.control.move.copy(wanted.setLength(pace < 0.3 ? 0 : 0.3 * pace));
      frames(sim, 35, () => {
        const now = heights();
        worst = Math.max(worst, ...now.map((y, joint) => Math.abs(y - before[joint])));
        before = now;
      });
    }
    // Less than one riser in a frame.
    expect(worst).toBeLessThan(0.12);
  });

  it('never changes where the character goes', async () => {
    const walk = async (isPlaced) => {
      const { sim, hero } = await spawnBody(MANNEQUIN, { solids: [stairs(0.18, 0.3).level] });
      if (isPlaced) placeFeet(sim, hero);
      hero.control.move.set(0.1, 0, 0.4);
      frames(sim, 90);
      return hero.transform.position.toArray();
    };
    expect(await walk(true)).toEqual(await walk(false));
  });

  it.skipIf(!hasCorpus)('takes named chains for a body that is no humanoid', async () => {
    const character = await loadCharacter(corpusPath('khronos-fox.glb'), { height: 0.8 });
    const fox = { ...MANNEQUIN, load: async () => character };
    const { sim, hero } = await spawnBody(fox, {
      still: true,
      solids: [slope(20).level],
      position: { x: 0, y: 0.76, z: 3 },
    });
    expect(() => lookAt(sim, hero, null)).toThrow(/is no humanoid\. Name its joints/);
    const legs = [
      ['b_LeftUpperArm_09', 'b_LeftForeArm_010', 'b_LeftHand_011'],
      ['b_RightUpperArm_06', 'b_RightForeArm_07', 'b_RightHand_08'],
      ['b_LeftLeg01_015', 'b_LeftLeg02_016', 'b_LeftFoot01_017', 'b_LeftFoot02_018'],
      ['b_RightLeg01_019', 'b_RightLeg02_020', 'b_RightFoot01_021', 'b_RightFoot02_022'],
    ];
    const paws = () =>
      legs.map((leg) => hero.object3d.getObjectByName(leg.at(-1)).getWorldPosition(new Vector3()));
    const onLevel = paws().map(({ y }) => y - hero.object3d.position.y);
    placeFeet(sim, hero, { legs });
    frames(sim, 60);
    const angle = Math.PI / 9;
    paws().forEach(({ y, z }, leg) =>
      expect(Math.abs((y - (z - 1) * Math.tan(angle)) * Math.cos(angle) - onLevel[leg])).toBeLessThan(0.02),
    );
  });
});
