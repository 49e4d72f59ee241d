import { aim, lookAt, mantle, placeFeet, reach, vault, warp } from 'surefoot';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { bone, drawn, frames, headingOf, movingBox, spawnBody, type Body } from './bodies.js';
import { judgeFeet, SIDES, slope, sourceStances, stairs, walkCourse } from './planted-feet.js';
import { block } from './stage.js';

// What is promised for any humanoid. The mannequin runs these with the unit tests, and the corpus with the long ones.

export function expectPlanted({ stances, gap, slide, kneeForward }) {
  expect(stances).toBeGreaterThan(3);
  expect.soft(gap, 'from a planted sole to the ground').toBeLessThan(0.02);
  expect.soft(slide, 'slide in a stance').toBeLessThan(0.01);
  expect.soft(kneeForward, 'the bend of a knee, forward').toBeGreaterThan(0);
}

export function describeFeet(body: Body, variants = [{}]) {
  describe(`the feet of ${body.name}`, () => {
    const courses = {
      stairs: () => stairs(0.18, 0.3),
      'narrow stairs': () => stairs(0.16, 0.25),
      'a 30° slope': () => slope(30),
    };
    const walks = Object.keys(courses).flatMap((name) =>
      ['up', 'down'].flatMap((way) => variants.map((variant) => [way, name, variant])),
    );
    it.each(walks)('stay planted %s %s %j', async (way, name, variant) => {
      const worst = await walkCourse(body, courses[name](), { down: way === 'down', ...variant });
      expectPlanted(worst);
      expect.soft(worst.sunk, 'depth of a swinging foot in a step').toBeLessThan(0.07);
      // A knee that snapped would cover its range of about 2.5 rad within four frames at 60 Hz.
      expect.soft(worst.kneeSpeed, 'knee speed in rad/s').toBeLessThan(37.5);
    });

    it('stay planted on a platform that slides, lifts and turns, between ticks too', async () => {
      const { sim, hero } = await spawnBody(body);
      const deck = movingBox(sim, [30, 0.4, 30], (time) => [3 * time, 2 + Math.sin(2 * time), 0, 0.7 * time]);
      hero.controller.teleport({ x: 2, y: 2.2, z: 0 });
      placeFeet(sim, hero);
      const { speed } = hero.character.clips.get(body.walk).motion;
      sim.addSystem('control', () =>
        hero.control.move
          .set(0, 0, speed / hero.controller.settings.groundMaxSpeed)
          .applyQuaternion(hero.transform.rotation),
      );
      frames(sim, 60);
      const options = {
        fps: 97,
        until: (frame) => frame > 280,
        heightAt: () => 0.2,
        toGround: (point) => deck.worldToLocal(point),
      };
      expectPlanted(judgeFeet(sim, hero, await sourceStances(body), body.walk, options));
    });
  });
}

export function describeReaching(body: Body) {
  describe(`the corrections of ${body.name}`, () => {
    const turnOf = (hero, name) => bone(hero, name).getWorldQuaternion(new Quaternion());
    const skeleton = (hero) =>
      Object.keys(hero.character.humanoid).map((name) => [...drawn(hero, name), ...turnOf(hero, name)]);

    it('turn the face to a target, within 1°', async () => {
      const { sim, hero } = await spawnBody(body, { rotation: { x: 0, y: 0.2, z: 0, w: 0.98 } });
      const { scene, humanoid } = hero.character;
      const face = new Vector3(0, 0, 1).applyQuaternion(
        scene.getObjectByName(humanoid.head).getWorldQuaternion(new Quaternion()).invert(),
      );
      const target = new Vector3();
      lookAt(sim, hero, target);
      for (const place of [
        [3, 2.5, 2],
        [-1, 0.3, 3],
      ]) {
        target.fromArray(place);
        frames(sim, 50);
        const wanted = target.clone().sub(drawn(hero, 'head'));
        expect(face.clone().applyQuaternion(turnOf(hero, 'head')).angleTo(wanted)).toBeLessThan(
          Math.PI / 180,
        );
      }
    });

    it("turn the chest by a target's own angle from straight ahead", async () => {
      const { sim, hero } = await spawnBody(body, { still: true });
      const before = turnOf(hero, 'head');
      const target = new Vector3(-60, 40, 100);
      aim(sim, hero, target);
      frames(sim, 30);
      const aimed = new Vector3(0, 0, 1).applyQuaternion(turnOf(hero, 'head').multiply(before.invert()));
      expect(aimed.angleTo(target)).toBeLessThan(Math.PI / 180);
    });

    it.each(SIDES)('keep the %s wrist on a target that circles, with no jump of the elbow', async (side) => {
      const { sim, hero } = await spawnBody(body);
      const centre = drawn(hero, `${side}UpperArm`);
      const circle = (angle) => new Vector3(0.25 * Math.sin(angle), 0.25 * Math.cos(angle), 0.25).add(centre);
      const hand = reach(sim, hero, circle(0), { arm: side });
      frames(sim, 20);
      let elbow = drawn(hero, `${side}LowerArm`);
      for (let angle = 0; angle < 6.3; angle += 0.1) {
        hand.target.copy(circle(angle));
        frames(sim, 1);
        expect(drawn(hero, `${side}Hand`).distanceTo(hand.target)).toBeLessThan(0.001);
        expect(elbow.distanceTo((elbow = drawn(hero, `${side}LowerArm`)))).toBeLessThan(0.05);
      }
    });

    it('do not accumulate over 600 frames of one pose, and leave nothing behind', async () => {
      const { sim, hero } = await spawnBody(body, {
        still: true,
        solids: [slope(20).level],
        position: { x: 0, y: 0.78, z: 3 },
      });
      frames(sim, 30);
      const plain = skeleton(hero);
      const target = new Vector3(1, 2, 5);
      const all = [
        placeFeet(sim, hero),
        aim(sim, hero, target),
        lookAt(sim, hero, target),
        reach(sim, hero, target),
      ];
      frames(sim, 150);
      const corrected = skeleton(hero).flat();
      expect(corrected).not.toEqual(plain.flat());
      frames(sim, 600);
      const drift = skeleton(hero)
        .flat()
        .map((value, index) => Math.abs(value - corrected[index]));
      expect(Math.max(...drift)).toBeLessThan(1e-4);
      all.forEach((correction, index) => (index % 2 ? correction.remove() : (correction.weight = 0)));
      frames(sim, 20);
      expect(skeleton(hero)).toEqual(plain);
    });
  });
}

/** Draws frames until the move has ended. */
export function finish(sim, move, eachFrame?: () => void, fps = 60) {
  for (let frame = 0; !move.outcome; frame++) {
    if (frame > 10 * fps) throw new Error('The move never ended.');
    frames(sim, 1, eachFrame, fps);
  }
  return move.outcome;
}

/**
 * Plays a move out against a wall whose face is at `edge.z`. It returns the longest time for which both wrists held
 * still within 8 cm of the edge, and the fastest that the hips moved.
 */
export function watchHands(sim, hero, move, edge, toLedge = (point) => point) {
  const fps = 75;
  let [held, longest, fastest] = [0, 0, 0];
  let [first, hips] = [[], toLedge(drawn(hero, 'hips'))];
  const eachFrame = () => {
    const wrists = SIDES.map((side) => toLedge(drawn(hero, `${side}Hand`)));
    const isOnEdge = wrists.every(
      ({ y, z }) => y > edge.y && z > edge.z && Math.hypot(y - edge.y, z - edge.z) < 0.08,
    );
    const isStill = wrists.every((wrist, side) => first[side]?.distanceTo(wrist) < 0.01);
    if (isOnEdge && isStill) longest = Math.max(longest, (held += 1 / fps));
    else [first, held] = [wrists, 0];
    fastest = Math.max(fastest, hips.distanceTo((hips = toLedge(drawn(hero, 'hips')))) * fps);
  };
  finish(sim, move, eachFrame, fps);
  frames(sim, 30, eachFrame, fps);
  return { held: longest, fastest };
}

export function describeWarps(body: Body, heights = [0.6, 1.2, 2]) {
  describe(`the warps of ${body.name}`, () => {
    it('arrive at a moving target within 1 cm and 1°', async () => {
      const { sim, hero } = await spawnBody(body);
      const [target, facing] = [new Vector3(2, 0, 1), new Vector3(1, 0, -1)];
      sim.addSystem('control', (dt) => (target.z += 2 * dt));
      const move = warp(sim, hero, 'Attack2', target, { facing, window: { start: 0.05, end: 0.6 } });
      while (!move.outcome) sim.step();
      expect(move.action.time).toBeCloseTo(0.6, 1);
      expect(hero.transform.position.distanceTo(target)).toBeLessThan(0.01);
      expect(Math.abs(headingOf(hero) - 135)).toBeLessThan(1);
    });

    it.each(heights)('mantle onto %d m, with the hands on the edge', async (height) => {
      const z = (await body.load()).radius + 0.3;
      const rotation = { x: 0, y: 0.17, z: 0, w: 0.98 };
      const { sim, hero } = await spawnBody(body, {
        solids: [block([6, height, 4], [0, height / 2, z + 2])],
        rotation,
      });
      placeFeet(sim, hero);
      const move = mantle(sim, hero);
      expect(move.ledge.height).toBeCloseTo(height, 3);
      const { held, fastest } = watchHands(sim, hero, move, { y: height, z });
      expect(move.outcome).toBe('arrived');
      expect.soft(held, 'seconds on the edge').toBeGreaterThan(0.25);
      expect.soft(fastest, 'speed of the hips').toBeLessThan(9);
      expect(hero.controller.grounded).toBe(true);
      expect(hero.transform.position.y).toBeCloseTo(height, 2);
      expect(hero.transform.position.z).toBeGreaterThan(z + 0.1);
      expect(Math.abs(headingOf(hero))).toBeLessThan(1);
      expect(hero.animator.state()).toBe('Move');
    });

    it.each(heights)('vault a wall of %d m, with the hands on the edge', async (height) => {
      const z = (await body.load()).radius + 0.5;
      const { sim, hero } = await spawnBody(body, {
        solids: [block([6, height, 0.3], [0, height / 2, z + 0.15])],
      });
      const move = vault(sim, hero, { maxHeight: 2 });
      const { held, fastest } = watchHands(sim, hero, move, { y: height, z });
      expect(move.outcome).toBe('arrived');
      expect.soft(held, 'seconds on the edge').toBeGreaterThan(0.1);
      expect.soft(fastest, 'speed of the hips').toBeLessThan(12);
      expect(hero.controller.grounded).toBe(true);
      expect(hero.transform.position.y).toBeCloseTo(0, 2);
      expect(hero.transform.position.z).toBeGreaterThan(z + 0.3);
    });
  });
}
