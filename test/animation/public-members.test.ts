import { createJointTransform, createSimulation, loadCharacter, type Playback } from 'surefoot';
import { Matrix4, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { animate, DT, gait, prepare, run, still } from '../support/puppet.js';
import { MANNEQUIN_PATH } from '../support/stage.js';

const clips = prepare([still('Down', -Math.PI / 2), still('Up', Math.PI / 2), gait('Walk', 1, 1.5)]);
const handOf = (pose) => pose.getPosition('Hand', new Vector3());
const expectAt = (found: Vector3, x: number, y: number, z: number) =>
  expect(found.distanceTo(new Vector3(x, y, z))).toBeLessThan(1e-5);

describe('readPose', () => {
  it("gives a clip's pose less its travel, and an animator's pose where it is placed", () => {
    const hips = clips.get('Walk').readPose(0.5, (pose) => pose.getPosition(clips.rig.hips, new Vector3()));
    expectAt(hips, 0, 1, 0);
    const animator = animate(clips, { root: 'Up' });
    expectAt(animator.readPose(handOf), 0.2, 2.1, 0);
    expectAt(animator.readPose(handOf, 1, new Matrix4().makeTranslation(5, 0, 0)), 5.2, 2.1, 0);
  });

  it('keeps the outer pose and its edits, inside an inner call and after one that throws', () => {
    clips.get('Down').readPose(0, (outer) => {
      outer.setPosition('Root', new Vector3(0, 0, 3));
      clips.get('Up').readPose(0, (inner) => {
        expectAt(handOf(outer), 0.2, 0.9, 3);
        expectAt(handOf(inner), 0.2, 2.1, 0);
        outer.setLocal('Arm', inner.getLocal('Arm', createJointTransform()));
      });
      expect(() => clips.get('Walk').readPose(0, (pose) => pose.getPosition('Tail', new Vector3()))).toThrow(
        /Tail/,
      );
      expectAt(handOf(outer), 0.2, 2.1, 3);
    });
    expectAt(clips.get('Down').readPose(0, handOf), 0.2, 0.9, 0);
  });
});

describe('a scaled joint', () => {
  it('takes its children along, and refuses a bad scale', () => {
    clips.get('Up').readPose(0, (pose) => {
      pose.setLocalScale('Arm', 2);
      expect(() => pose.setLocalScale('Arm', NaN)).toThrow(/scale is NaN/);
      expectAt(pose.getLocalScale('Arm', new Vector3()), 2, 2, 2);
      expectAt(handOf(pose), 0.2, 2.7, 0);
    });
  });

  it('scales the skin, also when the step reads another pose afterwards', async () => {
    const [sim, character] = await Promise.all([createSimulation(), loadCharacter(MANNEQUIN_PATH)]);
    const hero = sim.spawn({ character });
    sim.addPoseStep(hero, (pose) => {
      pose.setLocalScale('RightLowerArm', 3);
      hero.animator.readPose(() => {});
    });
    sim.update(DT);
    const { skeleton } = hero.object3d.getObjectByProperty('isSkinnedMesh', true);
    const scaleOf = (name: string) =>
      new Matrix4()
        .fromArray(skeleton.boneMatrices, 16 * skeleton.bones.findIndex((bone) => bone.name === name))
        .getMaxScaleOnAxis();
    expect(scaleOf('RightHand') / scaleOf('LeftHand')).toBeCloseTo(3, 4);
    sim.dispose();
  });
});

describe('an animator', () => {
  it('gives its root motion at full weight, in one object', () => {
    const animator = animate(clips, { root: { type: 'clip', clip: 'Up', rootMotion: false } });
    const output = animator.rootMotion;
    const walk = animator.play('Walk', { loop: true, fade: 0, weight: 0.5 });
    run(animator, 2);
    expect(output).toMatchObject({ weight: 0.5, steering: 0.5, heightWeight: 0 });
    expectAt(output.translation, 0, 0, 1.5 * DT);
    walk.rootMotion = false;
    run(animator, 1);
    expect([output.weight, output.translation.length()]).toEqual([0, 0]);
    expect(animator.rootMotion).toBe(output);
  });

  it('visits the clips of the graph, and then the actions', () => {
    const animator = animate(clips, { root: 'Up' });
    animator.play('Walk', { weight: 0.5 });
    run(animator, 2);
    const seen: Playback[] = [];
    animator.forEachPlaying((playback) => seen.push(playback));
    expect(seen.map(({ clip }) => clip.name)).toEqual(['Up', 'Walk']);
  });
});
