import { aim, lookAt, placeFeet, reach } from 'surefoot';
import { Object3D, Quaternion, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { bone, drawn, frames, MANNEQUIN, spawnBody } from '../support/bodies.js';
import { describeReaching } from '../support/describe-moves.js';

describeReaching(MANNEQUIN);

const turnOf = (hero, name) => bone(hero, name).getWorldQuaternion(new Quaternion());
/** No joint of the mannequin rests turned, so its +Z is its straight ahead. */
const gaze = (hero, name = 'head') => new Vector3(0, 0, 1).applyQuaternion(turnOf(hero, name));
const yaw = (hero, name = 'head') => Math.atan2(gaze(hero, name).x, gaze(hero, name).z);
const LEFT = { x: 5, y: 1.6, z: 3 };

describe('lookAt', () => {
  it('spreads the turn up the body, and leaves the hips alone', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { still: true });
    const hips = turnOf(hero, 'hips');
    lookAt(sim, hero, LEFT);
    frames(sim, 60);
    const yaws = ['spine', 'chest', 'neck', 'head'].map((name) => yaw(hero, name));
    yaws.forEach((angle, index) => expect(angle).toBeGreaterThan((yaws[index - 1] ?? 0) + 0.05));
    expect(turnOf(hero, 'hips').angleTo(hips)).toBeLessThan(1e-3);
  });

  it('keeps within its limits, and meets a target that passes behind round the front', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { still: true });
    const target = new Vector3(1, 50, -5);
    lookAt(sim, hero, target, { maxYaw: 1, maxPitch: 0.5 });
    frames(sim, 60);
    expect(yaw(hero)).toBeCloseTo(1, 2);
    expect(Math.asin(gaze(hero).y)).toBeCloseTo(0.5, 2);
    target.x = -1;
    let last = yaw(hero);
    frames(sim, 60, () => {
      expect(Math.abs(yaw(hero) - last)).toBeLessThan(0.35);
      last = yaw(hero);
    });
    expect(last).toBeCloseTo(-1, 2);
  });

  it('fades in, to a part weight, and out when it loses its target', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { still: true });
    const [rest, full] = [yaw(hero), Math.atan2(5, 3)];
    const look = lookAt(sim, hero, LEFT, { fade: 0.5 });
    frames(sim, 15);
    expect(look.influence).toBeCloseTo(0.5);
    look.weight = 0.25;
    frames(sim, 60);
    expect(yaw(hero)).toBeCloseTo(rest + (full - rest) / 4, 1);
    look.target = null;
    frames(sim, 10);
    expect(yaw(hero)).toBe(rest);
    look.target = LEFT;
    frames(sim, 10);
    expect(yaw(hero)).toBeGreaterThan(rest + 0.2);
  });

  it("follows another character's head", async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const other = sim.spawn({ character: hero.character, position: { x: 2, y: 0, z: 2 } });
    other.animator.play('CrouchIdle', { loop: true });
    lookAt(sim, hero, bone(other, 'head'));
    frames(sim, 60);
    expect(gaze(hero).angleTo(drawn(other, 'head').sub(drawn(hero, 'head')))).toBeLessThan(0.02);
    expect(drawn(hero, 'head').y).toBeGreaterThan(1.5);
  });

  it('lets go during a roll', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const twin = sim.spawn({ character: hero.character, position: { x: 5, y: 0, z: 0 } });
    lookAt(sim, hero, LEFT);
    for (const { animator } of [hero, twin]) animator.play('Roll');
    frames(sim, 24);
    expect(turnOf(hero, 'head').angleTo(turnOf(twin, 'head'))).toBeLessThan(0.01);
  });
});

describe('aim', () => {
  it("points a hand's own axis at the target", async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    hero.animator.play('Attack1', { from: 0.33, speed: 0, fade: 0 });
    const target = new Vector3(-4, 4, 6);
    aim(sim, hero, target, { joint: 'LeftHand', axis: { x: 1, y: 0, z: 0 } });
    frames(sim, 40);
    const barrel = new Vector3(1, 0, 0).applyQuaternion(turnOf(hero, 'leftHand'));
    expect(barrel.angleTo(target.sub(drawn(hero, 'leftHand')))).toBeLessThan(0.005);
  });
});

describe('reach', () => {
  it('stops short of what is out of reach, and never stretches the arm', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { still: true });
    const target = new Vector3(-3, 2, 3);
    reach(sim, hero, target);
    frames(sim, 30);
    const shoulder = drawn(hero, 'rightUpperArm');
    const arm = drawn(hero, 'rightHand').sub(shoulder);
    expect(arm.length()).toBeCloseTo(0.535, 3);
    expect(arm.angleTo(target.sub(shoulder))).toBeLessThan(1e-3);
  });

  it("takes a grip's rotation, and glides to a new target", async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { still: true });
    const grip = new Object3D().translateY(1.3).translateZ(0.4).rotateY(1.2);
    const hand = reach(sim, hero, grip, { rotate: true });
    frames(sim, 30);
    expect(turnOf(hero, 'rightHand').angleTo(grip.quaternion)).toBeLessThan(2e-3);
    hand.target = new Vector3(-0.5, 1.6, 0.2);
    frames(sim, 1);
    expect(drawn(hero, 'rightHand').distanceTo(grip.position)).toBeLessThan(0.2);
    frames(sim, 40);
    expect(drawn(hero, 'rightHand').distanceTo(hand.target)).toBeLessThan(1e-3);
  });
});

describe('a correction', () => {
  it('is not run at weight 0, after remove(), or once its entity is gone', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const target = new Object3D();
    const look = lookAt(sim, hero, target);
    const feet = placeFeet(sim, hero);
    const reads = vi.spyOn(target, 'getWorldPosition');
    const rays = vi.spyOn(sim.physics.broadPhase.raw, 'castRayAndGetNormal');
    const work = () => {
      frames(sim, 20);
      vi.clearAllMocks();
      frames(sim, 40);
      return [reads.mock.calls.length > 0, rays.mock.calls.length > 0];
    };
    hero.control.move.z = 0.3;
    expect(work()).toEqual([true, true]);
    look.weight = feet.weight = 0;
    expect(work()).toEqual([false, false]);
    look.weight = feet.weight = 1;
    look.remove();
    expect(work()).toEqual([false, true]);
    sim.world.remove(hero);
    feet.weight = 1;
    expect(work()).toEqual([false, false]);
    expect(feet.influence).toBe(0);
  });

  it('replaces the last of its kind', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const first = lookAt(sim, hero, LEFT);
    frames(sim, 20);
    const second = lookAt(sim, hero, { x: -5, y: 1.6, z: 5 });
    frames(sim, 20);
    expect([first.influence, second.influence]).toEqual([0, 1]);
  });

  it('keeps the last good place of a target that turns to NaN', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { still: true });
    const target = new Vector3().copy(LEFT);
    lookAt(sim, hero, target);
    frames(sim, 30);
    target.x = NaN;
    frames(sim, 5);
    expect(yaw(hero)).toBeCloseTo(Math.atan2(5, 3), 1);
  });

  it('refuses bad input, and says what to give', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    expect(() => lookAt(sim, sim.spawn(), LEFT)).toThrow(/no model\. Spawn it with a character/);
    expect(() => lookAt(sim, hero, undefined)).toThrow(/target is undefined/);
    expect(() => lookAt(sim, hero, LEFT, { maxyaw: 1 })).toThrow(/Did you mean "maxYaw"/);
    expect(() => aim(sim, hero, LEFT, { chain: { Chst: 1 } })).toThrow(/Did you mean "Chest"/);
    expect(() => aim(sim, hero, LEFT, { joint: 'LeftFoot' })).toThrow(
      /"LeftFoot" does not hang from "Chest"/,
    );
    expect(() => reach(sim, hero, LEFT, { arm: 'middle' })).toThrow(/Give "left", "right"/);
    expect(() => placeFeet(sim, hero, { legs: [['Hips']] })).toThrow(/hip, knee, ankle/);
    expect(() => placeFeet(sim, hero, { weight: 2 })).toThrow(/weight is 2/);
    sim.world.remove(hero);
    expect(() => placeFeet(sim, hero)).toThrow(/not in this simulation/);
  });
});
