import { Vector3 } from 'three';
import type { Clip } from '../../../animation/clip/clip.js';
import { Arm } from '../../../animation/ik/arm.js';
import { climbOf } from '../../../animation/warp/climb.js';
import { LedgePath, type Crossing } from '../../../animation/warp/ledge-path.js';
import { loadFields, saveFields, type SavedFields } from '../../../common/saved.js';
import type { Ledge } from './find-ledge.js';

const SAVED_LEDGE = ['point', 'normal', 'height'];
const SAVED_CROSSING = ['start', 'end', 'wall', 'clearance', 'isVault', 'radius', 'grip', 'floor'];

/** What is decided as a mantle or a vault begins. */
export interface LedgePlan {
  ledge: Ledge;
  path: LedgePath;
  arms: Arm[];
  /** Where the hands hold, in the frame of the edge. */
  wrists: Vector3[];
}

/** The ledge's collider is left out. */
export function savePlan({ ledge, path, arms, wrists }: LedgePlan): SavedFields {
  return {
    ledge: saveFields(ledge, SAVED_LEDGE),
    crossing: saveFields(path.crossing, SAVED_CROSSING),
    arms: arms.map(({ upper, middle, end }) => [upper, middle, end]),
    wrists: wrists.map((wrist) => wrist.toArray()),
  };
}

export function loadPlan(saved: SavedFields, clip: Clip): LedgePlan {
  const ledge = { point: new Vector3(), normal: new Vector3() } as Ledge;
  const crossing = { start: new Vector3(), end: new Vector3(), grip: new Vector3() } as Crossing;
  loadFields(ledge, SAVED_LEDGE, saved.ledge as SavedFields);
  loadFields(crossing, SAVED_CROSSING, saved.crossing as SavedFields);
  const arms = (saved.arms as number[][]).map((joints) => new Arm(clip.rig, joints));
  const hands = arms.map(({ end }) => end);
  const wrists = (saved.wrists as number[][]).map((wrist) => new Vector3().fromArray(wrist));
  return { ledge, path: new LedgePath(climbOf(clip, hands), crossing), arms, wrists };
}
