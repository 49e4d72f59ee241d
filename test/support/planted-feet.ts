import { placeFeet } from 'surefoot';
import { Group, Vector3 } from 'three';
import { drawn, type Body } from './bodies.js';
import { corpusPath } from './corpus.js';
import { findStances, slideDuring } from './foot-slide.js';
import { loadStock } from './oracle.js';
import { block, MANNEQUIN_PATH, onFloor } from './stage.js';

export const SIDES = ['left', 'right'];

/** Ground along +Z, as solids for the level and as a formula for the judge. */
export interface Course {
  level: Group;
  heightAt: (z: number) => number;
  /** In radians. */
  slopeAt?: (z: number) => number;
  length: number;
}

/** A flight that starts at z = 1, and a landing. */
export function stairs(rise: number, run: number, count = 10): Course {
  const level = new Group();
  for (let step = 0; step < count; step++) {
    const depth = (count - step) * run + 4;
    level.add(block([6, rise, depth], [0, (step + 0.5) * rise, 1 + step * run + depth / 2]));
  }
  const heightAt = (z) => rise * Math.max(0, Math.min(count, Math.floor((z - 1) / run) + 1));
  return { level, heightAt, length: 1 + count * run };
}

/** A ramp that starts at z = 1. */
export function slope(degrees: number): Course {
  const angle = (degrees * Math.PI) / 180;
  const ramp = block([20, 1, 20], [0, 0, 1]).rotateX(-angle).translateZ(10).translateY(-0.5);
  const heightAt = (z) => Math.max(0, z - 1) * Math.tan(angle);
  return { level: new Group().add(ramp), heightAt, slopeAt: (z) => (z > 1 ? angle : 0), length: 5 };
}

/** Each foot's stances, from the heights in the file's own clip as three's mixer plays it. */
export async function sourceStances(body: Body, clip = body.walk) {
  const { humanoid } = await body.load();
  const { scene, animations } = await loadStock(body.file ? corpusPath(body.file) : MANNEQUIN_PATH);
  const source = animations.find(({ name }) => name === clip);
  return SIDES.map((side) => {
    const foot = [humanoid[`${side}Foot`], humanoid[`${side}Toes`]];
    const stances = findStances(scene, source, foot);
    const rest = foot.map((name) => scene.getObjectByName(name).getWorldPosition(new Vector3()).y);
    return { stances, rest };
  });
}

const bendOf = (hip, knee, ankle) => knee.clone().sub(hip).angleTo(ankle.clone().sub(knee));

/**
 * Draws frames, and judges the legs from the drawn bones alone. `toGround` takes a point into the frame of the ground.
 * Lengths are in metres, and `kneeSpeed` is in rad/s.
 */
export function judgeFeet(sim, hero, feet, clip, options) {
  const { until, fps = 60, heightAt = () => 0, slopeAt = () => 0, toGround = (point) => point } = options;
  const worst = { gap: 0, slide: 0, sunk: 0, kneeSpeed: 0, kneeForward: Infinity, stances: 0 };
  const open = [[], []];
  const bends = [NaN, NaN];
  // The picture is up to a tick behind the clip's clock.
  let alpha = 1;
  sim.addPoseStep(hero, (pose) => (alpha = pose.alpha));
  for (let frame = 0; !until(frame); frame++) {
    if (frame > 3000) throw new Error('The character never got there.');
    sim.update(1 / fps);
    const playback = hero.animator.playing.find((playing) => playing.clip.name === clip);
    const phase = playback ? playback.timeAt(alpha) / playback.clip.duration : NaN;
    SIDES.forEach((side, index) => {
      const [hip, knee, ankle, ball] = ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'].map((part) =>
        drawn(hero, side + part),
      );
      const bend = bendOf(hip, knee, ankle);
      worst.kneeSpeed = Math.max(worst.kneeSpeed, Math.abs(bend - bends[index]) * fps || 0);
      bends[index] = bend;
      const left = new Vector3(1, 0, 0).applyQuaternion(hero.object3d.quaternion);
      const hinge = knee.clone().sub(hip).normalize().cross(ankle.clone().sub(knee).normalize());
      worst.kneeForward = Math.min(worst.kneeForward, hinge.dot(left));

      const { stances, rest } = feet[index];
      const joints = [ankle, ball].map(toGround);
      const clear = joints.map(({ y, z }) => (y - heightAt(z)) * Math.cos(slopeAt(z)));
      const gap = Math.min(...clear.map((height, joint) => height - rest[joint]));
      worst.sunk = Math.max(worst.sunk, -gap);
      const stance = stances.find(({ start, end }) => (phase - start + 1) % 1 <= end - start);
      if (!stance) return void (open[index] = []);
      if (open[index].length === 0) worst.stances++;
      const tilt = open[index][0]?.tilt ?? slopeAt((joints[0].z + joints[1].z) / 2);
      const level = joints.map((point) => point.clone().applyAxisAngle(new Vector3(1, 0, 0), tilt));
      open[index].push({ cycles: phase, joints: level, tilt });
      worst.gap = Math.max(worst.gap, Math.abs(gap));
      worst.slide = Math.max(worst.slide, slideDuring(open[index], stance.heights));
    });
  }
  return worst;
}

/** Walks a course at the clip's own speed, from before its foot to past its head or the other way. */
export async function walkCourse(
  body: Body,
  course: Course,
  { down = false, lead = 0, clip = body.walk, placed = true, ...options } = {},
) {
  const [character, feet, sim] = [await body.load(), await sourceStances(body, clip), await onFloor()];
  sim.addLevel(course.level);
  const { speed } = character.clips.get(clip).motion;
  const z = down ? course.length + 1 + speed / 2 + lead : -speed / 2 - lead;
  const rotation = { x: 0, y: down ? 1 : 0, z: 0, w: down ? 0 : 1 };
  const hero = sim.spawn({ character, position: { x: 0, y: course.heightAt(z) + 0.1, z }, rotation });
  if (placed) placeFeet(sim, hero);
  for (let frame = 0; frame < 30; frame++) sim.update(1 / 60);
  hero.control.move.z = ((down ? -1 : 1) * speed) / hero.controller.settings.groundMaxSpeed;
  for (let frame = 0; frame < 45; frame++) sim.update(1 / 60);
  const { position } = hero.transform;
  const until = () => (down ? position.z < 0 : position.z > course.length + 1);
  return judgeFeet(sim, hero, feet, clip, { ...course, ...options, until });
}
