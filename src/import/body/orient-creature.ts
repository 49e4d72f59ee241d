import type { Object3D } from 'three';
import type { Take } from '../clips/take.js';
import { facingOfAnimal, nearestAxis, orientation, usualFacing, vectorOf, type Axis } from './axes.js';
import { findPaws, type Paw } from './find-paws.js';
import { findFooting, type Footing } from './footing.js';
import { meanOf, placeOfPoint, type Skin } from './skin.js';
import { forwardGaits, strideDirection } from './stride.js';

/** In heights. A body whose lowest point is this near 0 was made to stand there. */
const ON_FLOOR = 0.05;
/** In heights. A body that reaches this far below 0 was not. */
const THROUGH_FLOOR = 0.2;

export interface OrientedCreature {
  up: Axis;
  facing: Axis;
  /** Undefined if it has no skin to tell by. */
  paws: Paw[] | undefined;
}

/** The way that its gaits go, if they show one. */
function walkingAxis(root: Object3D, takes: readonly Take[], footing: Footing, up: Axis): Axis | undefined {
  const upright = orientation(vectorOf(up), vectorOf(usualFacing(up)));
  const toUpright = upright.clone().invert();
  const points = [...new Map(footing.contacts.map(({ point }) => [point.joint, point])).values()];
  const stride = strideDirection(root, takes, () => {
    const places = points.map((point) => placeOfPoint(point).applyQuaternion(toUpright));
    const middle = meanOf(places).setY(0);
    return places.map((place) => place.sub(middle));
  });
  return stride && nearestAxis(stride.applyQuaternion(upright));
}

/** The axes and the feet of a body that is no humanoid. It is left as it was authored. `front` is a hint. */
export function orientCreature(
  root: Object3D,
  skin: Skin,
  takes: readonly Take[],
  given: { up?: Axis; facing?: Axis },
  front?: Axis,
): OrientedCreature {
  if (skin.counts.size < 2) {
    const up = given.up ?? '+y';
    const facing = given.facing ?? facingOfAnimal(root, up) ?? front ?? usualFacing(up);
    return { up, facing, paws: undefined };
  }
  function standOn(up: Axis): OrientedCreature & Footing {
    const footing = findFooting(root, skin, takes, up);
    // The head comes first, since a crab walks sideways.
    const facing =
      given.facing ??
      facingOfAnimal(root, up) ??
      walkingAxis(root, takes, footing, up) ??
      front ??
      usualFacing(up);
    const toBody = orientation(vectorOf(up), vectorOf(facing)).invert();
    // A fish or a bat is modelled round the origin. Its fins are its lowest part, but it does not stand on them.
    const stands = forwardGaits(takes).length > 0 || footing.ground > -THROUGH_FLOOR * footing.height;
    return { ...footing, up, facing, paws: stands ? findPaws(root, skin, footing, toBody) : [] };
  }
  const usual = standOn(given.up ?? '+y');
  if (given.up || given.facing?.[1] === 'z' || usual.ground > -THROUGH_FLOOR * usual.height) return usual;
  const other = standOn('+z');
  return Math.abs(other.ground) < ON_FLOOR * other.height && other.paws!.length >= 2 ? other : usual;
}
