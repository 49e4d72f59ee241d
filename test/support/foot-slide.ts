import { AnimationMixer, LoopOnce, Vector3, type AnimationClip, type Object3D } from 'three';

/** The joints of a foot that can bear on the ground, by name: usually the ankle and the ball. */
export type Foot = readonly string[];

export const MANNEQUIN_FEET: Foot[] = [
  ['LeftFoot', 'LeftToes'],
  ['RightFoot', 'RightToes'],
];

/** When a foot is down, in cycles of its clip. `end` is over 1 for a stance that crosses the loop's seam. */
export interface Stance {
  start: number;
  end: number;
  /** How high each of the foot's joints is when it bears on the ground, in metres. */
  heights: number[];
}

/** One look at a foot. `cycles` is the clip's phase, counting on past 1. */
export interface FootSample {
  cycles: number;
  joints: Vector3[];
}

/** A joint within this many metres of its lowest is on the ground. */
const CONTACT_HEIGHT = 0.01;
const SAMPLES = 240;

/** The world positions of a foot's joints, as the model stands now. */
export function footPositions(model: Object3D, foot: Foot) {
  return foot.map((name) => {
    const joint = model.getObjectByName(name);
    if (!joint) throw new Error(`The model has no joint "${name}".`);
    return joint.getWorldPosition(new Vector3());
  });
}

/** Plays a clip once with three's mixer, between its keys too. The model is left as it was. */
export function sampleFoot(model: Object3D, clip: AnimationClip, foot: Foot): FootSample[] {
  const mixer = new AnimationMixer(model);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  action.paused = true;
  const samples = Array.from({ length: SAMPLES + 1 }, (_, i) => {
    action.time = (i / SAMPLES) * clip.duration;
    mixer.update(0);
    return { cycles: i / SAMPLES, joints: footPositions(model, foot) };
  });
  action.stop();
  return samples;
}

/** Finds a foot's stances from its heights in the source clip. `model` must be a plain three.js one. */
export function findStances(
  model: Object3D,
  clip: AnimationClip,
  foot: Foot,
  { loop = true } = {},
): Stance[] {
  const samples = sampleFoot(model, clip, foot);
  const heights = foot.map((_, joint) => Math.min(...samples.map(({ joints }) => joints[joint].y)));
  const stances: Stance[] = [];
  let wasDown = false;
  for (const { cycles, joints } of samples) {
    const down = joints.some(({ y }, joint) => y - heights[joint] < CONTACT_HEIGHT);
    if (down && !wasDown) stances.push({ start: cycles, end: cycles, heights });
    if (down) stances.at(-1)!.end = cycles;
    wasDown = down;
  }
  if (loop && wasDown && stances.length > 1 && stances[0].start === 0) {
    const first = stances.shift()!;
    stances.at(-1)!.end += first.end;
  }
  return stances;
}

/** The share of the cycle that the stances cover. */
export const coverage = (stances: Stance[]) => stances.reduce((sum, { start, end }) => sum + end - start, 0);

/** The part of a stance that all the clips of a blend agree on, when they play at one phase. */
export function sharedStance(stances: Stance[]): Stance {
  const turns = stances.map(({ start }) => Math.round(start - stances[0].start));
  return {
    start: Math.max(...stances.map(({ start }, i) => start - turns[i])),
    end: Math.min(...stances.map(({ end }, i) => end - turns[i])),
    heights: stances[0].heights,
  };
}

/**
 * How far the contact point moves over the ground during samples of one stance, in metres: the greatest distance
 * between two points of its path. The contact is the joint nearest the ground, so it passes from heel to toe.
 */
export function slideDuring(samples: FootSample[], heights: number[]) {
  const path = [new Vector3()];
  for (let i = 1; i < samples.length; i++) {
    const [before, after] = [samples[i - 1].joints, samples[i].joints];
    const clearances = heights.map((height, joint) => before[joint].y + after[joint].y - 2 * height);
    const contact = clearances.indexOf(Math.min(...clearances));
    path.push(
      after[contact]
        .clone()
        .sub(before[contact])
        .setY(0)
        .add(path[i - 1]),
    );
  }
  return path.reduce((widest, a) => path.reduce((far, b) => Math.max(far, a.distanceTo(b)), widest), 0);
}

/**
 * The worst slide of any stance in a recording of one foot on level ground, in metres.
 *
 * @example
 * const stances = findStances(gltf.scene, walk, foot);
 * samples.push({ cycles: seconds / walk.duration, joints: footPositions(hero.object3d, foot) }); // each frame
 * expect(footSlide(samples, stances)).toBeLessThan(0.01);
 */
export function footSlide(samples: FootSample[], stances: Stance[]) {
  const slides = stances.flatMap(({ start, end, heights }) => {
    const byCycle = new Map<number, FootSample[]>();
    for (const sample of samples) {
      const cycle = Math.floor(sample.cycles - start);
      if (sample.cycles - cycle <= end) byCycle.set(cycle, [...(byCycle.get(cycle) ?? []), sample]);
    }
    return [...byCycle.values()]
      .filter(({ length }) => length > 1)
      .map((stance) => slideDuring(stance, heights));
  });
  if (slides.length === 0) throw new Error('No stance holds two samples, so there is no slide to measure.');
  return Math.max(...slides);
}
