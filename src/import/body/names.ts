import { PropertyBinding, type Object3D } from 'three';

/** The character's own left or right. */
export type Side = 'left' | 'right';

/** The name that the user saw in their editor. three strips `:` and `.` from it, and numbers its repeats. */
export function originalName({ name, userData }: Object3D): string {
  const original: unknown = userData.originalName ?? userData.name;
  const isOwn = typeof original === 'string' && name.startsWith(PropertyBinding.sanitizeNodeName(original));
  return isOwn ? original : name;
}

const withoutNamespace = (name: string): string => name.replace(/^.*[:|]/, '').replace(/^mixamorig\d*/i, '');

/** What stays of a joint's name through any exporter: `mixamorig1:Left_Arm` and `LeftArm` have one key. */
export const nameKey = (name: string): string =>
  withoutNamespace(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** `DEF-upperArm.L` has the words def, upper, arm and l. */
export function wordsIn(node: Object3D): string[] {
  const spaced = withoutNamespace(originalName(node)).replace(
    /([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g,
    '$1$3 $2$4',
  );
  return spaced.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
}

/** Whether the name, in lower case and without separators, matches. */
export const isCalled = (node: Object3D, pattern: RegExp): boolean => pattern.test(wordsIn(node).join(''));

const LIMB = '(hand|wrist|foot|ankle|toes?|arm|leg|thigh|shin|calf|ball)';
const SIDE_PATTERNS: [Side, RegExp][] = [
  ['left', new RegExp(`^(l|lf|lt)$|left|^l\\w*${LIMB}$|${LIMB}l$`)],
  ['right', new RegExp(`^(r|rt)$|right|^r\\w*${LIMB}$|${LIMB}r$`)],
];

export function sideOf(node: Object3D): Side | undefined {
  const words = wordsIn(node).map((word) => word.replace(/^low(er)?/, ''));
  return SIDE_PATTERNS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}

const HELPER = /^(ik|target|pole|ctrl|control|roll|twist|slot|socket|nub|end|mch|vis|tweak|share|helper)$/;

/** Controls, twist bones and end markers, which are named after the limb that they serve. */
export const isHelper = (node: Object3D): boolean => wordsIn(node).some((word) => HELPER.test(word));
