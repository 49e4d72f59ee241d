import type { Object3D } from 'three';
import type { Take } from '../clips/take.js';
import { orientation, vectorOf, type Axis } from './axes.js';
import { findFront } from './find-front.js';
import { findPaws, type Paw } from './find-paws.js';
import { findFooting, type Footing } from './footing.js';
import type { Skin } from './skin.js';
import { forwardGaits } from './stride.js';

/** In heights. A body whose lowest point is this near 0 was made to stand there. */
const ON_FLOOR = 0.05;
/** In heights. A body that reaches this far below 0 was not. */
const THROUGH_FLOOR = 0.2;

export interface OrientedCreature {
  up: Axis;
  facing: Axis;
  /** Whether nothing showed which side is the front. */
  isDoubtful: boolean;
  /** Undefined if it has no skin to tell by. */
  paws: Paw[] | undefined;
}

/** The axes and the feet of a body that is no humanoid. It is left as it was authored. */
export function orientCreature(
  root: Object3D,
  skin: Skin,
  takes: readonly Take[],
  given: { up?: Axis; facing?: Axis },
): OrientedCreature {
  const frontOf = (
    footing: Footing | undefined,
    up: Axis,
  ): Pick<OrientedCreature, 'facing' | 'isDoubtful'> =>
    given.facing ? { facing: given.facing, isDoubtful: false } : findFront(root, skin, takes, footing, up);
  const usualUp = given.up ?? '+y';
  if (skin.counts.size < 2) return { up: usualUp, ...frontOf(undefined, usualUp), paws: undefined };

  function standOn(up: Axis): OrientedCreature & Footing {
    const footing = findFooting(root, skin, takes, up);
    const front = frontOf(footing, up);
    const toBody = orientation(vectorOf(up), vectorOf(front.facing)).invert();
    // A fish or a bat is modelled round the origin. Its fins are its lowest part, but it does not stand on them.
    const stands = forwardGaits(takes).length > 0 || footing.ground > -THROUGH_FLOOR * footing.height;
    return { ...footing, ...front, up, paws: stands ? findPaws(root, skin, footing, toBody) : [] };
  }
  const usual = standOn(usualUp);
  if (given.up || given.facing?.[1] === 'z' || usual.ground > -THROUGH_FLOOR * usual.height) return usual;
  const other = standOn('+z');
  return Math.abs(other.ground) < ON_FLOOR * other.height && other.paws!.length >= 2 ? other : usual;
}
