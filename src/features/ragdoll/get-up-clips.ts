import { Matrix4, Quaternion, Vector3 } from 'three';
import { Animator, type Clip, type ClipSet, type Pose } from '../../core/index.js';
import type { LimbPlan } from './plan/plan.js';

/** The clips that get a character up, by how it lies. */
export interface GetUpClips {
  /** The clip that starts on its back. */
  faceUp?: string;
  /** The clip that starts on its front. */
  faceDown?: string;
}

/** How a body lies: where its root is, and which ways its front and its top point. */
export interface Lie {
  position: Vector3;
  front: Vector3;
  top: Vector3;
}

const GETS_UP =
  /(get|getting|stand|standing|wake|waking|kip)[^a-z]*up|(^|[^a-z])(rise|rising|recover)|(lay|lie|prone|supine)[^a-z]*to[^a-z]*(idle|stand)/i;
const FROM_A_SEAT = /(^|[^a-z])(sit|chair|crouch|kneel)/i;
/** A body lies down if its top points less upward than this. */
const LYING = 0.6;

export function lieOf(root: LimbPlan, position: Vector3, rotation: Quaternion): Lie {
  return {
    position: position.clone(),
    front: root.front.clone().applyQuaternion(rotation),
    top: root.top.clone().applyQuaternion(rotation),
  };
}

/** How a clip's first frame lies, in the space of `modelMatrix`. */
export function startOf(clips: ClipSet, clip: Clip, root: LimbPlan, modelMatrix = new Matrix4()): Lie {
  const animator = new Animator(clips);
  animator.play(clip, { fade: 0 });
  animator.advance(1e-6);
  const read = (pose: Pose): Lie => {
    const rotation = pose.getRotation(root.joint, new Quaternion()).multiply(root.toBody);
    return lieOf(root, pose.getPosition(root.joint, new Vector3()), rotation);
  };
  return animator.readPose(read, 1, modelMatrix);
}

/** Finds get-up clips by name. Their first frames tell which side each is for, since names seldom do. */
export function findGetUpClips(clips: ClipSet, root: LimbPlan): GetUpClips {
  const found: GetUpClips = {};
  for (const clip of clips) {
    const words = clip.name.replace(/([a-z])([A-Z])/g, '$1 $2');
    if (clip.additive || !GETS_UP.test(words) || FROM_A_SEAT.test(words)) continue;
    const { front, top } = startOf(clips, clip, root);
    if (top.y < LYING) found[front.y > 0 ? 'faceUp' : 'faceDown'] ??= clip.name;
  }
  return found;
}
