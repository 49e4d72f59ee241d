import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Character, Entity } from '../../../core/index.js';
import { ORDER, type Corrector } from '../../ik/index.js';
import { Hand } from '../hand.js';
import type { Grip } from './grip.js';

/** As shares of the arm's length: from the wrist to the palm's skin, how far along the side a wrist is, and how far out. */
const THICKNESS = 0.04;
const ALONG = 0.14;
const WIDEST = 0.8;
/** In metres. A wider wrist than this stands off a prop by more than looks like holding it. */
const THICKEST = 0.025;
/** As shares of the arm's length. Between these distances from the shoulder, the hand gives up on the prop. */
const [IN_REACH, OUT_OF_REACH] = [1.3, 2.2];

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const wrist = /* @__PURE__ */ new Vector3();
const shoulder = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/** A wrist's place and a hand's rotation, in the frame of the prop's body. */
function findHandhold(hand: Hand, prop: Entity, grip: Grip): { place: Vector3; rotation: Quaternion } {
  const { half, origin, turn: bodyTurn } = grip;
  const { length, arm } = hand;
  const isWide = half.x > WIDEST * length;
  const y = Math.max(half.y - 0.55 * length, 0);
  // A prop that is too wide to take by its sides is held by its near face.
  const outside = isWide
    ? new Vector3(arm.side * 0.6 * length, y, -half.z - length)
    : new Vector3(arm.side * (half.x + length), y, Math.min(ALONG * length - half.z, -ALONG * length));
  const skin = grip.nearest(prop.follow!.body, outside);
  const palm = skin.clone().sub(outside).normalize();
  const place = skin.addScaledVector(palm, -Math.min(THICKNESS * length, THICKEST));
  const toBody = bodyTurn.clone().invert();
  return {
    place: place.sub(origin).applyQuaternion(toBody),
    rotation: hand.turnTo(new Vector3(0, 0.1, 1), palm, new Quaternion()).premultiply(toBody),
  };
}

/** Lays both hands on a prop, wherever that is drawn. */
export function putHandsOn(entity: Character, prop: Entity, grip: Grip): Corrector {
  // A new model may have no hands, and then drops the prop on the next tick.
  const hands = entity.character.humanoid ? [new Hand(entity, 'left'), new Hand(entity, 'right')] : [];
  const holds = prop.follow!.body.isValid() ? hands.map((hand) => findHandhold(hand, prop, grip)) : [];
  return {
    kind: 'carry',
    order: ORDER.reach - 1,
    apply(pose, weight) {
      prop.object3d!.updateWorldMatrix(true, false);
      prop.object3d!.matrixWorld.decompose(position, rotation, wrist);
      for (let index = 0; index < holds.length; index++) {
        const { arm, length } = hands[index];
        wrist.copy(holds[index].place).applyQuaternion(rotation).add(position);
        const stretch = wrist.distanceTo(pose.getPosition(arm.upper, shoulder)) / length;
        const share = weight * (1 - MathUtils.smoothstep(stretch, IN_REACH, OUT_OF_REACH));
        if (share > 0)
          arm.reach(pose, wrist, share, turn.multiplyQuaternions(rotation, holds[index].rotation));
      }
    },
  };
}
