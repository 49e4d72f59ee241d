import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Character, Pose } from '../../../core/index.js';
import { ORDER, type Corrector } from '../../ik/index.js';
import { Hand } from '../hand.js';

export type Side = 'left' | 'right';

/** As shares of the arm's length: from the wrist to the palm, and the gap that is left between two palms. */
const PALM = 0.15;
const GAP = 0.04;
/** As shares of both arms' length: hands that the clips bring this near are joined, and from this far are left alone. */
const [NEAR, FAR] = [0.4, 0.7];

const own = /* @__PURE__ */ new Vector3();
const other = /* @__PURE__ */ new Vector3();
const wrist = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

function readPalm(pose: Pose, { arm, fingers, length }: Hand, out: Vector3): Vector3 {
  out.copy(fingers).applyQuaternion(pose.getRotation(arm.end, turn));
  return out.multiplyScalar(PALM * length).add(pose.getPosition(arm.end, wrist));
}

/** Takes a hand half way to the partner's, whenever their clips bring the two near. The partner does the same. */
export function joinHands(entity: Character, partner: Character, sides: readonly Side[]): Corrector {
  const { character } = partner;
  const hasHands = entity.character.humanoid && character.humanoid;
  const [hand, theirs] = hasHands ? [new Hand(entity, sides[0]), new Hand(partner, sides[1])] : [];
  const readOwn = (pose: Pose): Vector3 => readPalm(pose, hand!, own);
  const readTheirs = (pose: Pose): Vector3 => readPalm(pose, theirs!, other);
  return {
    kind: 'pair',
    order: ORDER.reach - 1,
    apply(pose, weight) {
      if (!hand || !theirs || partner.character !== character) return;
      // Both go by the two animated poses, so that they agree on the place whoever is posed first.
      const { model } = partner.characterView!;
      model.updateWorldMatrix(true, false);
      partner.animator.readPose(readTheirs, pose.alpha, model.matrixWorld);
      entity.animator.readPose(readOwn, pose.alpha, pose.modelMatrix);
      const distance = other.sub(own).length();
      const share = weight * (1 - MathUtils.smoothstep(distance / (hand.length + theirs.length), NEAR, FAR));
      if (share === 0) return;
      own.addScaledVector(other.normalize(), Math.max(distance - GAP * hand.length, 0) / 2);
      own
        .sub(readPalm(pose, hand, other))
        .multiplyScalar(share)
        .add(wrist);
      hand.arm.reach(pose, own, 1, turn, true);
    },
  };
}
