import { AnimationMixer, Vector3, type AnimationClip, type Object3D } from 'three';
import {
  findStances,
  footPositions,
  MANNEQUIN_FEET,
  sharedStance,
  slideDuring,
} from '../support/foot-slide.js';

const RING = ['', 'ForwardLeft', 'Left', 'BackLeft', 'Back', 'BackRight', 'Right', 'ForwardRight'];

/** Every triangle that the space could be cut into: each quad between the rings is split both ways. */
export const TRIANGLES = RING.flatMap((here, i) => {
  const next = RING[(i + 1) % RING.length];
  const [a, b, c, d] = [`Walk${here}`, `Walk${next}`, `Run${here}`, `Run${next}`];
  return [
    ['Idle', a, b],
    [a, b, c],
    [a, b, d],
    [a, c, d],
    [b, c, d],
  ];
});

/** Barycentric weights on an even grid over a triangle. */
export function grid(steps: number) {
  const counts = Array.from({ length: steps + 1 }, (_, i) => i);
  return counts.flatMap((a) =>
    counts.slice(0, steps - a + 1).map((b) => [a, b, steps - a - b].map((n) => n / steps)),
  );
}

/** Blends gaits with three's mixer at a shared phase, each weighted by its share over its duration. */
export function strafeSpace(model: Object3D, animations: AnimationClip[]) {
  const clips = animations.filter(({ name }) => TRIANGLES.flat().includes(name));
  const stances = new Map(
    clips.map((clip) => [clip, MANNEQUIN_FEET.map((foot) => findStances(model, clip, foot)[0])]),
  );
  const mixer = new AnimationMixer(model);

  return (names: string[], shares: number[]) => {
    const parts = names
      .map((name, i) => ({ clip: clips.find((clip) => clip.name === name)!, share: shares[i] }))
      .filter(({ share }) => share > 0);
    const gaits = parts.map(({ clip }) => clip).filter(({ name }) => name !== 'Idle');
    const meanDuration = gaits.reduce((sum, { duration }) => sum + duration, 0) / gaits.length;
    const rates = parts.map(
      ({ clip, share }) => share / (gaits.includes(clip) ? clip.duration : meanDuration),
    );
    const weights = rates.map((rate) => rate / rates.reduce((sum, each) => sum + each));
    const stride = new Vector3();
    parts.forEach(({ clip }, i) => {
      const { values } = clip.tracks.find(({ name }) => name === 'Root.position')!;
      stride.addScaledVector(new Vector3().fromArray(values, values.length - 3), weights[i]);
    });

    mixer.stopAllAction();
    const actions = parts.map(({ clip }, i) => mixer.clipAction(clip).setEffectiveWeight(weights[i]).play());
    const poseAt = (cycles: number) => {
      for (const action of actions) action.time = (cycles % 1) * action.getClip().duration;
      mixer.update(0);
      model.getObjectByName('Root')!.position.copy(stride).multiplyScalar(cycles);
    };

    const slide = () =>
      Math.max(
        ...MANNEQUIN_FEET.map((foot, side) => {
          const { start, end, heights } = sharedStance(gaits.map((clip) => stances.get(clip)![side]));
          const samples = Array.from({ length: 17 }, (_, i) => {
            const cycles = start + ((end - start) * i) / 16;
            poseAt(cycles);
            return { cycles, joints: footPositions(model, foot) };
          });
          return slideDuring(samples, heights);
        }),
      );

    /** The least distance between the bones of one leg and the other, from mid-thigh down. */
    const legGap = () => {
      let gap = Infinity;
      for (let i = 0; i < 24; i++) {
        poseAt(i / 24);
        const [left, right] = ['Left', 'Right'].map((side) => {
          const joints = footPositions(
            model,
            ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'].map((name) => side + name),
          );
          return joints
            .slice(1)
            .flatMap((end, j) => [0.4, 0.6, 0.8, 1].map((t) => joints[j].clone().lerp(end, t)));
        });
        for (const a of left) for (const b of right) gap = Math.min(gap, a.distanceTo(b));
      }
      return gap;
    };
    return { slide, legGap };
  };
}
