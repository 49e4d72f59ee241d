import { Quaternion, Vector3 } from 'three';
import type { Saved, SavedFields } from '../../common/saved.js';
import { movingGroundOf } from './deck.js';
import type { Hero, PredictedState } from './state.js';

/** Runtimes differ in the last bits, so numbers count only to a tenth of a millimetre. */
const STEPS_PER_UNIT = 1e4;
/** Keeps round numbers away from where the rounding changes. */
const OFFSET = 0.381966;
/** The rest of a capsule's state is either particular to one side, or shows in these within a tick. */
const COMPARED = [
  'grounded',
  'crouching',
  'height',
  'enabled',
  'jumping',
  'coyoteLeft',
  'jumpBufferLeft',
  'shove',
];

const mix = (hash: number, word: number): number => {
  const product = Math.imul(hash ^ word, 0x2c1b3c6d);
  return product ^ (product >>> 15);
};

function add(hash: number, value: Saved | undefined): number {
  if (typeof value === 'number') return mix(hash, Math.floor(value * STEPS_PER_UNIT + OFFSET) | 0);
  if (typeof value === 'string') {
    for (let at = 0; at < value.length; at++) hash = mix(hash, value.charCodeAt(at));
    return hash;
  }
  if (typeof value !== 'object' || value === null) return mix(hash, value ? 1 : value === false ? 2 : 3);
  for (const member of Array.isArray(value) ? (value as Saved[]) : Object.values(value))
    hash = add(hash, member);
  return mix(hash, 4);
}

/** A client has a deck where it was a moment ago, so a place on one is compared in the deck's frame. */
function placeOf({ controller }: Hero): number[] {
  const position = controller.transform.position.clone();
  const rotation = controller.transform.rotation.clone();
  const deck = movingGroundOf(controller);
  if (deck) {
    const toDeck = new Quaternion().copy(deck.rotation()).invert();
    position.sub(deck.translation()).applyQuaternion(toDeck);
    rotation.premultiply(toDeck);
  }
  return [...position, ...new Vector3(0, 0, 1).applyQuaternion(rotation)];
}

/** 16 bits that are the same on two sides whose characters will go on alike. */
export function digestOf(hero: Hero, { controller, asset, animator, components }: PredictedState): number {
  const state = controller.state as SavedFields;
  // Which events are waiting depends on who listens.
  const playing = animator && { ...animator, events: null };
  const capsule = [
    placeOf(hero),
    controller.velocity,
    controller.settings,
    COMPARED.map((name) => state[name]),
  ];
  return add(0, [capsule, asset, playing, Object.keys(components), components]) >>> 16;
}
