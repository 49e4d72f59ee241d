import type { Object3D, Quaternion, Vector3 } from 'three';
import { median } from '../../common/median.js';
import { nodesOf } from '../read/copy-model.js';
import type { Contact, Footing } from './footing.js';
import { commonAncestor, isWithin, lineOf, placeOf } from './humanoid.js';
import type { Side } from './names.js';
import { meanOf, type Skin, type SkinPoint } from './skin.js';

// In heights.
/** What touches the ground this near the plane of symmetry is a belly or a tail. */
const MIDLINE = 0.015;
/** Joints whose skin touches the ground this close together share a foot, as a shin and its IK foot do. */
const SAME_FOOT = 0.07;
/** Toes fork below this, and legs above it. */
const HIGHEST_ANKLE = 0.2;
const LONGEST_FOOT = 0.5;
/** A sole is the skin that gets this near the lowest of its foot. */
const SOLE = 0.015;

/** A foot of a body that is no humanoid. */
export interface Paw {
  side: Side;
  /** The topmost of its joints that touch the ground. */
  ankle: Object3D;
  /** The heel and the toe. */
  sole: SkinPoint[];
}

/** The contacts of one joint, or of one foot, in the character's own axes. */
interface Patch {
  joint: Object3D;
  contacts: Contact[];
  place: Vector3;
}

const lowOf = (contacts: Contact[]): number => Math.min(...contacts.map(({ low }) => low));

/** The joints that touch the ground, and whose skin is all to one side of the body. */
function listPatches({ contacts, raised, height }: Footing, toBody: Quaternion): Patch[] {
  const turned = (all: Contact[], joint: Object3D): Contact[] =>
    all
      .filter(({ point }) => point.joint === joint)
      .map((each) => ({ ...each, place: each.place.clone().applyQuaternion(toBody) }));
  return [...new Set(contacts.map(({ point }) => point.joint))].flatMap((joint) => {
    const own = turned(contacts, joint);
    const place = meanOf(own.map((contact) => contact.place));
    const outward = [...own, ...turned(raised, joint)].map((each) => each.place.x * Math.sign(place.x));
    const isAside = Math.abs(place.x) > MIDLINE * height && Math.min(...outward) > -Math.max(...outward) / 3;
    return isAside ? { joint, contacts: own, place } : [];
  });
}

/** The feet are what touches the ground, in pairs, to either side of the body. `toBody` turns it to face +Z. */
export function findPaws(
  root: Object3D,
  { seams, counts }: Skin,
  footing: Footing,
  toBody: Quaternion,
): Paw[] {
  const { height, ground } = footing;
  const across = (joint: Object3D): number => placeOf(joint).applyQuaternion(toBody).x;
  const midline = median([...counts.keys()].map(across));
  const patches = listPatches(footing, toBody).filter(
    ({ joint }) => Math.abs(across(joint) - midline) > (MIDLINE * height) / 3,
  );
  const heightOf = (joint: Object3D): number => placeOf(joint).applyQuaternion(toBody).y - ground;
  const areOpposite = (a: Patch, b: Patch): boolean => a.place.x * b.place.x < 0;
  /** Whether it carries more than one leg. */
  function isTrunk(joint: Object3D): boolean {
    const below = patches.filter((patch) => patch.joint !== joint && isWithin(patch.joint, joint));
    const areApart = (a: Patch, b: Patch): boolean =>
      areOpposite(a, b) || a.place.distanceTo(b.place) > LONGEST_FOOT * height;
    return below.some((a) => below.some((b) => areApart(a, b)));
  }
  function shareFoot(a: Patch, b: Patch): boolean {
    if (areOpposite(a, b)) return false;
    const fork = commonAncestor(a.joint, b.joint);
    const isEither = ({ joint }: { joint: Object3D }): boolean => joint === a.joint || joint === b.joint;
    return (
      isEither({ joint: fork }) ||
      (!isTrunk(fork) && heightOf(fork) < HIGHEST_ANKLE * height) ||
      seams.some((edge) => edge.every(isEither)) ||
      a.contacts.some(({ place }) => b.contacts.some((to) => place.distanceTo(to.place) < SAME_FOOT * height))
    );
  }

  let feet: Patch[][] = [];
  for (const patch of patches.filter((each) => !isTrunk(each.joint))) {
    const joined = feet.filter((parts) => parts.some((part) => shareFoot(part, patch)));
    const parts = [...joined.flat(), patch].sort((a, b) => heightOf(a.joint) - heightOf(b.joint));
    feet = [...feet.filter((foot) => !joined.includes(foot)), parts];
  }
  // A tail that curls to one side has no twin on the other.
  const hasTwin = ([foot]: Patch[]): boolean =>
    feet.some(
      ([other]) =>
        areOpposite(foot, other) &&
        Math.abs(Math.log(-foot.place.x / other.place.x)) < 1.2 &&
        Math.abs(foot.place.z - other.place.z) < LONGEST_FOOT * height,
    );

  const order = nodesOf(root);
  return feet
    .filter(hasTwin)
    .map((parts): Paw => {
      const ankle = lineOf(parts[0].joint).find((node) => parts.some(({ joint }) => joint === node))!;
      const contacts = parts.filter(({ joint }) => isWithin(joint, ankle)).flatMap((part) => part.contacts);
      const sole = contacts
        .filter(({ low }) => low < lowOf(contacts) + SOLE * height)
        .sort((a, b) => a.place.z - b.place.z);
      const ends = new Set([sole[0].point, sole.at(-1)!.point]);
      return { side: parts[0].place.x > 0 ? 'left' : 'right', ankle, sole: [...ends] };
    })
    .sort((a, b) => order.indexOf(a.ankle) - order.indexOf(b.ankle));
}
