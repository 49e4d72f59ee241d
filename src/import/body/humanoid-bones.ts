// The names alone, which checking an option needs before the rest of the importer is fetched.
import type { Side } from './names.js';

/** A joint of a finger, from the hand outward. */
type Finger = `${'Index' | 'Middle' | 'Ring' | 'Little'}${'Proximal' | 'Intermediate' | 'Distal'}`;
/** A joint of a thumb, from the hand outward. */
type Thumb = `Thumb${'Metacarpal' | 'Proximal' | 'Distal'}`;
/** A bone of an arm or a leg. */
export type LimbBone = 'UpperArm' | 'LowerArm' | 'Hand' | 'UpperLeg' | 'LowerLeg' | 'Foot';
/** The bones that every humanoid has. */
type RequiredBone = 'hips' | 'head' | `${Side}${LimbBone}`;

/** The bones of a humanoid, as VRM 1.0 names them. */
export type HumanoidBone =
  RequiredBone | 'spine' | 'chest' | 'upperChest' | 'neck' | `${Side}${'Shoulder' | 'Toes' | Finger | Thumb}`;

/** Every humanoid has hips, a head, and three bones in each limb. */
export type Humanoid<Joint = string> = Record<RequiredBone, Joint> & Partial<Record<HumanoidBone, Joint>>;

export const SIDES = ['left', 'right'] as const;
export const TRUNK = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head'] as const;
export const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'] as const;
export const ARM = ['UpperArm', 'LowerArm', 'Hand'] as const;
export const LEG = ['UpperLeg', 'LowerLeg', 'Foot'] as const;

export function fingerBones(side: Side, finger: (typeof FINGERS)[number]): HumanoidBone[] {
  const parts =
    finger === 'Thumb' ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
  return parts.map((part) => `${side}${finger}${part}` as HumanoidBone);
}

function listParents(): Map<HumanoidBone, HumanoidBone | undefined> {
  const parents = new Map<HumanoidBone, HumanoidBone | undefined>();
  const addChain = (top: HumanoidBone | undefined, chain: readonly HumanoidBone[]): void =>
    chain.forEach((bone, index) => parents.set(bone, chain[index - 1] ?? top));
  addChain(undefined, TRUNK);
  for (const side of SIDES) {
    addChain(
      'hips',
      [...LEG, 'Toes' as const].map((part) => `${side}${part}` as const),
    );
    addChain(
      'upperChest',
      ['Shoulder' as const, ...ARM].map((part) => `${side}${part}` as const),
    );
    for (const finger of FINGERS) addChain(`${side}Hand`, fingerBones(side, finger));
  }
  return parents;
}

export const PARENTS = /* @__PURE__ */ listParents();

/** Parents come before their children. */
export const allBones = (): HumanoidBone[] => [...PARENTS.keys()];
