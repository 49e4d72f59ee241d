import { loadCharacter, placeFeet, vault } from 'surefoot';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { bone, drawn, frames, headingOf } from '../support/bodies.js';
import { climb, RUNNERS, spawnNatural } from '../support/natural.js';
import { block, MANNEQUIN_PATH } from '../support/stage.js';

const ankles = (hero) => ['leftFoot', 'rightFoot'].map((name) => drawn(hero, name));
const playing = (hero) =>
  hero.animator.playing.filter(({ influence }) => influence > 0.3).map(({ clip }) => clip.name);
/** The mannequin's joints are unrotated at rest, so this is the way that one points, in degrees to the left of +Z. */
function yawOf(hero, name) {
  const { x, z } = new Vector3(1, 0, 0).applyQuaternion(
    bone(hero, name).getWorldQuaternion(new Quaternion()),
  );
  return MathUtils.radToDeg(Math.atan2(-z, x));
}

let plain;
/** The mannequin with only an idle, a walk and a run. */
const FORWARD_ONLY = {
  ...RUNNERS[0],
  load: () =>
    (plain ??= loadCharacter(MANNEQUIN_PATH, {
      name: 'A mannequin with forward gaits',
      roles: { gaits: ['Walk', 'Run'], turnLeft: undefined, turnRight: undefined },
    })),
};
const noClips = { options: { transitionClips: false } };

describe('natural motion', () => {
  it('slows into a corner, and leans into a start, a curve and a stop', async () => {
    const { sim, hero, ask, velocity } = await spawnNatural(noClips);
    const tilt = () => drawn(hero, 'head').sub(drawn(hero, 'hips'));
    const mean = (count, read) => {
      let sum = 0;
      frames(sim, count, () => (sum += read() / count));
      return sum;
    };
    ask(5);
    frames(sim, 12);
    const starting = mean(10, () => tilt().z);
    frames(sim, 40);
    const running = mean(40, () => tilt().z);
    expect(starting).toBeGreaterThan(running + 0.05);
    ask(5, 90);
    let slowest = 5;
    expect(mean(20, () => ((slowest = Math.min(slowest, velocity().length())), tilt().x))).toBeGreaterThan(
      0.1,
    );
    expect(slowest).toBeCloseTo(5 / Math.SQRT2, 1);
    frames(sim, 40);
    ask(0);
    frames(sim, 8);
    expect(mean(10, () => tilt().x)).toBeLessThan(0);
  });

  it('turns the head first, then the chest, then the hips', async () => {
    const { sim, hero, ask } = await spawnNatural(noClips);
    ask(1.4, 120);
    frames(sim, 9);
    expect(yawOf(hero, 'head')).toBeGreaterThan(yawOf(hero, 'chest') + 10);
    expect(yawOf(hero, 'chest')).toBeGreaterThan(yawOf(hero, 'hips') + 5);
  });

  it('shortens its stride for a slow walk, and leaves the idle out', async () => {
    const { sim, hero, ask } = await spawnNatural();
    const widestAt = (speed) => {
      let widest = 0;
      ask(speed);
      frames(sim, 90);
      frames(sim, 90, () => (widest = Math.max(widest, Math.abs(ankles(hero)[0].z - ankles(hero)[1].z))));
      expect(hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['Walk']);
      return widest;
    };
    expect(widestAt(0.5)).toBeLessThan(0.65 * widestAt(1.4));
  });

  it('strafes and backs up on forward gaits, with its chest to the front', async () => {
    const { sim, hero, ask, velocity } = await spawnNatural({ runner: FORWARD_ONLY });
    hero.control.face = { x: 0, y: 0, z: 1 };
    ask(1.4, 80);
    frames(sim, 60);
    expect(velocity().x).toBeCloseTo(1.4 * Math.sin(MathUtils.degToRad(80)), 2);
    expect(yawOf(hero, 'hips')).toBeGreaterThan(50);
    expect(Math.abs(yawOf(hero, 'chest'))).toBeLessThan(25);
    ask(1.4, 180);
    frames(sim, 90);
    expect(Math.abs(yawOf(hero, 'hips'))).toBeLessThan(15);
    expect(hero.animator.playing[0].stride).toBeLessThan(0);
  });

  it('settles from a stop into the stance of its idle, and steps round on the spot', async () => {
    const { sim, hero, ask } = await spawnNatural({ runner: FORWARD_ONLY });
    const stance = () => ankles(hero).map((ankle) => hero.object3d.worldToLocal(ankle));
    const standing = stance();
    const expectStanding = () =>
      stance().forEach((ankle, side) => expect(ankle.distanceTo(standing[side])).toBeLessThan(0.09));
    ask(5);
    frames(sim, 60);
    ask(0);
    frames(sim, 80);
    expectStanding();
    hero.control.face = { x: 1, y: 0, z: -1 };
    let last = [drawn(hero, 'leftToes'), drawn(hero, 'rightToes'), ...ankles(hero)];
    frames(sim, 100, () => {
      const now = [drawn(hero, 'leftToes'), drawn(hero, 'rightToes'), ...ankles(hero)];
      expect(Math.min(...now.map((joint, at) => joint.distanceTo(last[at])))).toBeLessThan(0.003);
      last = now;
    });
    expect(headingOf(hero)).toBeCloseTo(135, 1);
    expectStanding();
  });

  it('plays the start, stop and pivot clips of a character that has them', async () => {
    const { sim, hero, ask } = await spawnNatural();
    const during = (speed, degrees) => {
      const seen = new Set();
      ask(speed, degrees);
      frames(sim, 75, () => playing(hero).forEach((name) => /Start|Stop|Pivot/.test(name) && seen.add(name)));
      expect(playing(hero)).toHaveLength(1);
      return [...seen];
    };
    expect([during(5, 0), during(5, 170), during(5, 0), during(0, 0), during(1.2, 0)]).toEqual([
      ['Start'],
      ['PivotLeft'],
      ['PivotRight'],
      ['Stop'],
      [],
    ]);
  });

  it.each([0, 1])('leaps from foot %d when that is down, and lands on the other', async (side) => {
    const { sim, hero, ask, timeUntil } = await spawnNatural();
    ask(5);
    frames(sim, 60);
    timeUntil(() => ankles(hero)[side].y < 0.085);
    hero.control.jump = true;
    frames(sim, 20);
    expect(ankles(hero)[1 - side].z - ankles(hero)[side].z).toBeGreaterThan(0.4);
    timeUntil(() => hero.controller.grounded);
    frames(sim, 4);
    expect(ankles(hero)[1 - side].y).toBeLessThan(0.13);
    expect(ankles(hero)[side].y).toBeGreaterThan(0.2);
  });

  it('gives on landing in proportion to the impact, which the graph can read', async () => {
    const dips = [];
    for (const height of [0.4, 1.6]) {
      const { sim, hero, timeUntil } = await spawnNatural();
      const standing = drawn(hero, 'hips').y;
      hero.controller.teleport({ x: 0, y: height, z: 0 });
      frames(sim, 2);
      timeUntil(() => hero.controller.grounded);
      let lowest = standing;
      frames(sim, 30, () => (lowest = Math.min(lowest, drawn(hero, 'hips').y)));
      expect(Math.abs(hero.animator.get('impact') - Math.sqrt(2 * 30 * height))).toBeLessThan(0.3);
      dips.push(standing - lowest);
    }
    expect(dips[0]).toBeGreaterThan(0.04);
    expect(dips[1] / dips[0]).toBeGreaterThan(1.5);
  });

  it('stands still against a wall, with its toes outside it, and walks along one at the speed that it makes', async () => {
    const { sim, hero, ask } = await spawnNatural({ solids: [block([40, 3, 0.2], [0, 1.5, 4.1])] });
    ask(5);
    frames(sim, 130, () =>
      expect(Math.max(drawn(hero, 'leftToes').z, drawn(hero, 'rightToes').z)).toBeLessThan(4),
    );
    expect(playing(hero)).toEqual(['Idle']);
    ask(5, 15);
    frames(sim, 150);
    expect(hero.animator.get('speed')).toBeCloseTo(5 * Math.sin(MathUtils.degToRad(15)), 1);
    expect(playing(hero).join()).toMatch(/^Walk\w*$/);
  });

  it.each([
    [1, false, 1],
    [5, true, 2],
  ])('takes stairs at %d m/s without a lunge, and clears their edges', async (speed, isDown, treads) => {
    const { sunk, steps, hips } = await climb(RUNNERS[0], speed, isDown);
    expect(new Set(steps)).toEqual(new Set([treads]));
    expect(sunk).toBeLessThan(0.005);
    expect(hips).toBeGreaterThan(0.8);
  });

  it('comes out of a roll and a vault at a run', async () => {
    const { sim, hero, ask, velocity, timeUntil } = await spawnNatural({
      solids: [block([4, 1, 0.3], [0, 0.5, 14])],
    });
    ask(5);
    frames(sim, 50);
    const roll = hero.animator.play('Roll');
    timeUntil(() => (expect(velocity().z).toBeGreaterThan(3), !!roll.outcome));
    expect(roll.outcome).toBe('finished');
    let warp;
    timeUntil(() => !!(warp = vault(sim, hero)));
    timeUntil(() => hero.transform.position.z > 14);
    frames(sim, 50, () => expect(velocity().z).toBeGreaterThan(3.5));
    expect(warp.outcome).toBe('arrived');
  });

  it('does not wind up a run during an attack', async () => {
    const { sim, hero, ask, velocity, timeUntil } = await spawnNatural();
    const attack = hero.animator.play('Attack1');
    ask(5);
    timeUntil(() => !!attack.outcome);
    frames(sim, 1);
    expect(velocity().z).toBeLessThan(2.5);
  });

  it('is not doubled by placeFeet', async () => {
    const kerb = () => ({
      solids: [block([2, 0.25, 2], [1.02, 0.125, 0])],
      position: { x: 0, y: 0.25, z: 0 },
    });
    const { sim, hero } = await spawnNatural(kerb());
    placeFeet(sim, hero);
    frames(sim, 60);
    expect(ankles(hero).map(({ y }) => +y.toFixed(2))).toEqual([0.33, 0.08]);
  });
});
