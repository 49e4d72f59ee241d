import { readClips } from 'surefoot';
import { Quaternion } from 'three';
import { expect, it } from 'vitest';
import { sharedMannequin } from '../support/stage.js';
import { perform } from '../support/takes.js';

it('does not twist the legs of a BVH whose bones all rest along one axis', async () => {
  const character = await sharedMannequin();
  const script = { stick: [[0, 1.3]], shown: [0.6, 1] };
  const [usual, folded] = await readClips(character, [
    await perform(script, 30),
    await perform(script, 30, true),
  ]);
  for (const bone of ['leftUpperLeg', 'rightUpperLeg', 'leftLowerLeg', 'rightLowerLeg']) {
    const [wanted, found] = [usual, folded].map((clip) =>
      clip.readPose(0.2, (pose) => pose.getLocalRotation(character.humanoid![bone], new Quaternion())),
    );
    expect(found.angleTo(wanted), bone).toBeLessThan(0.3);
  }
});
