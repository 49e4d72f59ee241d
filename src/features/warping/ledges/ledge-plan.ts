import { Vector3 } from 'three';
import { loadFields, saveFields, type Clip, type SavedFields } from '../../../core/index.js';
import { Arm } from '../../ik/index.js';
import { climbOf } from './climb.js';
import type { Ledge } from './find-ledge.js';
import { LedgePath, type Crossing } from './ledge-path.js';

const SAVED_LEDGE = ['point', 'normal', 'height'];
const SAVED_CROSSING = {
  start: 'start',
  end: 'end',
  wall: 'wall',
  clearance: 'clearance',
  isVault: 'isVault',
  radius: 'radius',
  grip: 'grip',
  floor: 'floor',
};
/** Only a vault that keeps a run has these. */
const SAVED_RUN = { runIn: 'runIn', runOut: 'runOut' };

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
    ...(path.crossing.runIn > 0 && { run: saveFields(path.crossing, SAVED_RUN) }),
    arms: arms.map(({ upper, middle, end }) => [upper, middle, end]),
    wrists: wrists.map((wrist) => wrist.toArray()),
  };
}

export function loadPlan(saved: SavedFields, clip: Clip): LedgePlan {
  const ledge = { point: new Vector3(), normal: new Vector3() } as Ledge;
  const crossing = { start: new Vector3(), end: new Vector3(), grip: new Vector3() } as Crossing;
  loadFields(ledge, SAVED_LEDGE, saved.ledge as SavedFields);
  loadFields(crossing, SAVED_CROSSING, saved.crossing as SavedFields);
  loadFields(crossing, SAVED_RUN, (saved.run ?? { runIn: 0, runOut: 0 }) as SavedFields);
  const arms = (saved.arms as number[][]).map((joints) => new Arm(clip.rig, joints));
  const hands = arms.map(({ end }) => end);
  const wrists = (saved.wrists as number[][]).map((wrist) => new Vector3().fromArray(wrist));
  return { ledge, path: new LedgePath(climbOf(clip, hands), crossing), arms, wrists };
}
