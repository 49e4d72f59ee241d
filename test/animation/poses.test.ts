import fc from 'fast-check';
import { Animator, ClipSet, createGraph, loadCharacter, Rig } from 'surefoot';
import {
  AnimationClip,
  AnimationUtils,
  InterpolateDiscrete,
  InterpolateLinear,
  InterpolateSmooth,
  Quaternion,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { beforeAll, describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';
import { boneNames, farthest, loadStock, positionsOf, withMixer } from '../support/oracle.js';
import { animate, JOINTS, keyed, prepare, puppet, turn } from '../support/puppet.js';
import { MANNEQUIN_PATH } from '../support/stage.js';

const HALF_A_MILLIMETRE = 5e-4;
const jointsOf = (animator: Animator, names: string[]) =>
  names.map((name) => animator.getJointPosition(name));

const CHARACTERS = [
  { path: MANNEQUIN_PATH, isThere: true, base: 'Run', other: 'Attack1', spine: 'Spine' },
  {
    path: corpusPath(QUATERNIUS),
    isThere: hasCorpus,
    base: 'Jog_Fwd_Loop',
    other: 'Punch_Cross',
    spine: 'DEF-spine001',
  },
  {
    path: corpusPath('kaykit-knight.glb'),
    isThere: hasCorpus,
    base: 'Running_A',
    other: 'Throw',
    spine: 'spine',
  },
];

for (const { path, isThere, base, other, spine } of CHARACTERS) {
  describe.skipIf(!isThere)(`joints against AnimationMixer, on ${path.split(/[/\\]/).at(-1)}`, () => {
    let model, sources: AnimationClip[], clips: ClipSet, names: string[];
    beforeAll(async () => {
      ({ scene: model, animations: sources } = await loadStock(path));
      names = boneNames(model);
      clips = new ClipSet(new Rig(model, sources));
      for (const source of sources) clips.add(source, { rootMotion: false });
    });
    const source = (name: string) => sources.find((clip) => clip.name === name)!;
    const expectMatch = (root, time: number, playing) => {
      const animator = new Animator(clips, createGraph(clips, { root }));
      animator.advance(time);
      const expected = withMixer(model, playing, () => positionsOf(model, names));
      expect(farthest(jointsOf(animator, names), expected)).toBeLessThan(HALF_A_MILLIMETRE);
    };
    const once = (clip: string, more = {}) => ({ type: 'clip', clip, loop: false, ...more });
    const at = (clip: AnimationClip, time: number, weight = 1) => [
      clip,
      Math.min(time, clip.duration),
      weight,
    ];

    it('plays every clip', () => {
      for (const clip of sources) {
        for (const share of [0.13, 0.58, 1])
          expectMatch(once(clip.name), share * clip.duration, [[clip, share * clip.duration]]);
      }
    });

    it('blends any two clips 25/75', () => {
      const anyClip = fc.constantFrom(...sources);
      fc.assert(
        fc.property(anyClip, anyClip, fc.nat(100), (a, b, hundredths) => {
          fc.pre(a !== b);
          const time = hundredths / 100;
          const children = [once(a.name, { weight: 1 }), once(b.name, { weight: 3 })];
          expectMatch({ type: 'blend', children }, time, [at(a, time, 0.25), at(b, time, 0.75)]);
        }),
      );
    });

    it('lays a masked clip over another', () => {
      const upper = boneNames(model.getObjectByName(spine));
      const half = (clip: AnimationClip, isUpper: boolean) =>
        new AnimationClip(
          '',
          clip.duration,
          clip.tracks.filter(({ name }) => upper.includes(name.split('.')[0]) === isUpper),
        );
      const children = [once(base), once(other, { weight: 0.6, mask: spine })];
      for (const time of [0.11, 0.37, 0.6]) {
        expectMatch({ type: 'layers', children }, time, [
          [half(source(base), false), time],
          [half(source(base), true), time, 0.4],
          [half(source(other), true), time, 0.6],
        ]);
      }
    });

    it('adds a clip, taken against its first pose', () => {
      const additive = AnimationUtils.makeClipAdditive(source(other).clone());
      for (const [time, weight] of [
        [0.2, 1],
        [0.45, 0.3],
      ]) {
        const root = { type: 'add', children: [once(base), once(other, { weight })] };
        expectMatch(root, time, [
          [source(base), time],
          [additive, time, weight],
        ]);
      }
    });
  });
}

describe('clips', () => {
  const poseAt = (clips: ClipSet, clip: string, time: number) => {
    const animator = animate(clips);
    animator.play(clip, { fade: 0 });
    animator.advance(time);
    return jointsOf(animator, JOINTS);
  };
  const expectMixer = (actual, playing) => {
    const model = puppet();
    expect(
      farthest(
        actual,
        withMixer(model, playing, () => positionsOf(model, JOINTS)),
      ),
    ).toBeLessThan(HALF_A_MILLIMETRE);
  };

  it('follows step, linear and smooth keys at uneven times', () => {
    const unit = fc.integer({ min: -100, max: 100 }).map((n) => n / 100);
    const keys = fc
      .uniqueArray(fc.tuple(fc.nat(40), unit, unit, unit), { minLength: 2, selector: ([at]) => at })
      .map((list) => list.sort(([a], [b]) => a - b));
    const modes = fc.constantFrom(InterpolateDiscrete, InterpolateLinear, InterpolateSmooth);
    fc.assert(
      fc.property(
        keys,
        keys,
        modes,
        fc.boolean(),
        fc.integer({ min: 1, max: 997 }),
        (moves, turns, mode, steps, at) => {
          const source = new AnimationClip('Any', 2, [
            new VectorKeyframeTrack(
              'Arm.position',
              moves.map(([t]) => t / 20),
              moves.flatMap((key) => key.slice(1)),
              mode,
            ),
            new QuaternionKeyframeTrack(
              'Spine.quaternion',
              turns.map(([t]) => t / 23),
              turns.flatMap(([, x, y, z]) => turn(3 * x, 3 * y, 3 * z)),
              steps ? InterpolateDiscrete : InterpolateLinear,
            ),
          ]);
          expectMixer(poseAt(prepare([source]), 'Any', at / 499), [[source, at / 499]]);
        },
      ),
    );
  });

  const swing = keyed('Swing', 2, {
    'Arm.quaternion': (t) => turn(t, 0, t * t),
    'Arm.scale': (t) => [1 + t, 1, 1],
  });
  const lean = keyed('Lean', 1, { 'Arm.quaternion': (t) => turn(0.3, t), 'Arm.scale': () => [1.5, 1, 1] });

  it('cuts a sub-clip between keys, and keeps the whole one', () => {
    const clips = prepare([swing]);
    expect(clips.edit('Swing', { name: 'Middle', start: 0.51, end: 1.27 }).duration).toBeCloseTo(0.76, 9);
    for (const time of [0.001, 0.4, 0.76]) expectMixer(poseAt(clips, 'Middle', time), [[swing, 0.51 + time]]);
    expect(clips.names).toEqual(['Swing', 'Middle']);
    expect(clips.get(1)).toBe(clips.get('Middle'));
  });

  it("makes a clip additive against another clip's pose, and plays one that three made additive", () => {
    const byThree = AnimationUtils.makeClipAdditive(
      Object.assign(swing.clone(), { name: 'ByThree' }),
      15,
      lean,
      30,
    );
    const clips = prepare([swing, lean, byThree]);
    clips.edit('Swing', { name: 'Ours', additive: { clip: clips.get('Lean'), time: 0.5 } });
    for (const name of ['Ours', 'ByThree']) {
      const animator = animate(clips, { root: 'Lean' });
      animator.play(name, { fade: 0, weight: 0.7 });
      animator.advance(0.8);
      expectMixer(jointsOf(animator, JOINTS), [
        [lean, 0.8],
        [byThree, 0.8, 0.7],
      ]);
    }
  });

  it('plays a track that is a function of time', () => {
    const source = {
      name: 'Nod',
      duration: 2,
      tracks: [{ name: 'Arm.quaternion', value: (t) => turn(0, 0, Math.sin(9 * t)) }],
    };
    const clips = prepare([source as never]);
    for (const time of [0.07, 0.5, 1.31]) {
      const hand = poseAt(clips, 'Nod', time)[JOINTS.indexOf('Hand')];
      expect(hand.y).toBeCloseTo(1.5 + 0.6 * Math.sin(Math.sin(9 * time)), 3);
    }
  });

  it('blends the short way round, whatever the sign of a quaternion', () => {
    const flipped = keyed('Flipped', 1, { 'Arm.quaternion': () => turn(0, 0, 1).map((value) => -value) });
    const animator = animate(prepare([flipped]));
    animator.play('Flipped', { fade: 0, weight: 0.25 });
    animator.advance(0.1);
    const rotation = new Quaternion().setFromRotationMatrix(animator.getJointMatrix('Arm'));
    expect(rotation.angleTo(new Quaternion().fromArray(turn(0, 0, 0.25)))).toBeLessThan(1e-3);
  });

  it('names the clip and the track of a bad key, and the clips that there are', async () => {
    const broken = keyed('Broken', 1, { 'Arm.position': (t) => [t > 0.5 ? NaN : 0, 0, 0] });
    expect(() => prepare([broken])).toThrow(
      /Puppet, clip "Broken": its track Arm.position is \(NaN.*mend that key/,
    );
    expect(() => prepare([swing]).edit('Swing', { end: 3 })).toThrow(
      /its end is 3. Give a finite number from 0 to 2/,
    );
    expect(() => prepare([swing]).get(4)).toThrow('no clip at index 4');
    const { clips } = await loadCharacter({ scene: puppet(), animations: [swing, lean] });
    expect(() => clips.get('Swng')).toThrow('has no clip "Swng". Did you mean "Swing"? It has: Swing, Lean.');
  });

  it('keeps its poses while the kernel grows for other clips', () => {
    const clips = prepare([swing]);
    const before = poseAt(clips, 'Swing', 1);
    prepare([keyed('Long', 1500, { 'Arm.quaternion': (t) => turn(t), 'Hand.position': (t) => [t, t, t] })], {
      Long: { rootMotion: false },
    });
    expect(poseAt(clips, 'Swing', 1)).toEqual(before);
  });
});
