import { Animator, createGraph, createJointTransform, poseNode } from 'surefoot';
import { expect, it } from 'vitest';
import { sharedMannequin } from '../support/stage.js';

it('blends a node that makes its own pose and root motion as it would a clip', async () => {
  const character = await sharedMannequin();
  const { rig } = character;
  const hover = poseNode<{ height: number }>({
    update({ motion, dt }) {
      motion.translation.z = 2 * dt;
      motion.yaw = dt;
    },
    pose({ options }, pose) {
      const hips = rig.readRest(rig.hips, createJointTransform());
      hips.position.y = options.height;
      pose.setLocal(rig.hips, hips);
    },
  });
  const children = [
    { type: 'hover', height: 2, weight: 3 },
    { type: 'hover', height: 4 },
  ];
  const graph = createGraph(character, { root: { type: 'blend', children } } as never, { nodes: { hover } });
  const animator = new Animator(character, graph);
  for (let tick = 0; tick < 5; tick++) animator.advance(0.1);
  expect(animator.getJointPosition('Hips').y).toBeCloseTo(2.5, 4);
  expect(animator.rootMotion).toMatchObject({
    translation: { z: expect.closeTo(0.2) },
    yaw: expect.closeTo(0.1),
    weight: 1,
  });
  expect(animator.playing.map(({ clip, influence }) => [clip.name, influence])).toEqual([
    ['hover', 0.75],
    ['hover', 0.25],
  ]);
});
