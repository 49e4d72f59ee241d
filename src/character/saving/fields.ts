import { Vector3 } from 'three';
import { loadFields, saveFields, saveVector, type Saved, type SavedFields } from '../../common/saved.js';
import { findCollider } from '../../compat/rapier-handles.js';
import type { Control } from '../control.js';
import type { ControllerState } from '../controller-state.js';
import type { Contact, Controller } from '../controller.js';
import { SAVED_SETTINGS, UPRIGHT_BODY } from '../settings.js';
import { isLong } from '../hull.js';
import { isZero } from '../maths.js';
import { Jam } from '../solver/jam.js';
import { Watch } from '../solver/sleep.js';

const STATE: Record<string, keyof ControllerState> = {
  position: 'position',
  rotation: 'rotation',
  previousPosition: 'previousPosition',
  previousRotation: 'previousRotation',
  glide: 'stepSmoothingOffset',
  previousGlide: 'previousStepSmoothingOffset',
  freshGlide: 'freshStepOffset',
  radius: 'radius',
  height: 'height',
  crouching: 'crouching',
  collisionGroups: 'collisionGroups',
  gravity: 'gravity',
  gravityChanged: 'gravityChanged',
  serial: 'serial',
  enabled: 'enabled',
  placed: 'placed',
  grounded: 'grounded',
  crushed: 'crushed',
  contactNormal: 'contactNormal',
  groundPosition: 'groundPosition',
  groundRotation: 'groundRotation',
  loadSpeed: 'loadSpeed',
  load: 'load',
  shove: 'shove',
  inputVelocity: 'inputVelocity',
  blendingInput: 'blendingInput',
  fallSpeed: 'fallSpeed',
  heightWeight: 'heightWeight',
  gravityGain: 'gravityGain',
  coyoteLeft: 'coyoteLeft',
  jumpBufferLeft: 'jumpBufferLeft',
  jumping: 'jumping',
  jumped: 'jumped',
  jumpedSinceMove: 'jumpedSinceMove',
  bodyPosition: 'bodyPosition',
  bodyRotation: 'bodyRotation',
  padding: 'padding',
  shortfall: 'shortfall',
  fault: 'fault',
};
const MOTION = ['velocity', 'up'];
const GROUND = ['point', 'normal', 'velocity'];
const WATCH = { scenery: 'scenery', characters: 'characters' };
const BASE = { velocity: 'baseVelocity', turn: 'baseSpin', speed: 'groundSpeed' };
const STILL_BASE = { velocity: [0, 0, 0], turn: 0, speed: 0, collider: null };
const JAM = { stuckFor: 'stuckFor', claimLeft: 'claimLeft', claimant: 'claimant', retreat: 'retreat' };
const BOX = ['min', 'max'];
const CONTACT = ['point', 'normal'];
const TRANSFORM = ['position', 'rotation'];
const ROOT_MOTION = ['translation', 'yaw', 'weight', 'heightWeight', 'steering', 'exact'];

/** The handles in a saved controller. */
export interface SavedHandles {
  body: number;
  collider: number;
  loaded: number | null;
  ground: { collider: number | null };
  contacts: { collider: number }[];
  sensors: number[];
}

function saveControl({ move, jump, jumpHeld, crouch, face }: Control): SavedFields {
  return {
    move: saveVector(move),
    jump,
    jumpHeld: jumpHeld ?? null,
    crouch: crouch ?? null,
    face: face ? saveVector(face) : null,
  };
}

function loadControl(control: Control, saved: SavedFields): void {
  loadFields(control, ['move', 'jump'], saved);
  for (const name of ['jumpHeld', 'crouch'] as const) {
    if ((control[name] ?? null) !== saved[name])
      control[name] = (saved[name] ?? undefined) as boolean | undefined;
  }
  const face = saved.face ? new Vector3().fromArray(saved.face as number[]) : null;
  // The old one is the user's own object, perhaps another's position, and must not be written to.
  if (face && control.face ? !face.equals(control.face) : face || control.face) control.face = face;
}

function saveSleep({ sleeping, watch }: ControllerState): Saved {
  if (!sleeping || !watch) return null;
  return { ...saveFields(watch, WATCH), ...saveFields(watch.box, BOX) };
}

function loadSleep(state: ControllerState, saved: SavedFields | null | undefined): void {
  state.sleeping = !!saved;
  if (!saved) return;
  state.watch = new Watch();
  loadFields(state.watch, WATCH, saved);
  loadFields(state.watch.box, BOX, saved);
}

/** Left out on still ground, as format 1 always leaves it out. */
function saveBase(state: ControllerState): SavedFields {
  if (isZero(state.baseVelocity) && state.baseSpin === 0 && state.groundSpeed === 0) return {};
  return { base: { ...saveFields(state, BASE), collider: state.turningBase?.handle ?? null } };
}

function loadBase({ state, ground, physics }: Controller, saved: SavedFields | undefined): void {
  const base = saved ?? { ...STILL_BASE, speed: ground.velocity.length() };
  loadFields(state, BASE, base);
  state.turningBase = base.collider === null ? null : findCollider(physics, base.collider as number);
}

/** Leaves out the long body's settings while they are 0, to keep a predicted character's state small. */
function saveSettings({ tuning }: Controller): SavedFields {
  const isSet = (name: string): boolean =>
    !(name in UPRIGHT_BODY) || tuning[name as keyof typeof UPRIGHT_BODY] !== 0;
  return saveFields(tuning, SAVED_SETTINGS.filter(isSet));
}

/** All that decides what it does next. Bodies and colliders go by handle, and functions are left out. */
export function saveController(controller: Controller): SavedFields {
  controller.checkAlive('save');
  const { state, ground } = controller;
  return {
    body: controller.body.handle,
    collider: controller.collider.handle,
    ...saveFields(controller, MOTION),
    state: saveFields(state, STATE),
    ...saveBase(state),
    ...(state.jam && { jam: saveFields(state.jam, JAM) }),
    sleep: saveSleep(state),
    placedAmong: state.placedAmong,
    loaded: state.loaded?.handle ?? null,
    ground: { ...saveFields(ground, GROUND), collider: ground.collider?.handle ?? null },
    contacts: controller.contacts.map((contact) => ({
      ...saveFields(contact, CONTACT),
      collider: contact.collider.handle,
    })),
    sensors: state.sensors.map(({ handle }) => handle),
    rootMotion: saveFields(controller.rootMotion, ROOT_MOTION),
    transform: saveFields(controller.transform, TRANSFORM),
    control: saveControl(controller.control),
    ...(isLong(state) && { hull: [state.front, state.back] }),
    settings: saveSettings(controller),
  };
}

/** Loads all but the controller's own body and collider. It takes handles at their word, and never writes to Rapier. */
export function loadController(controller: Controller, saved: SavedFields): void {
  const { state, ground } = controller;
  const { physics } = controller.world;
  const handles = saved as unknown as SavedHandles;
  controller.cuts++;
  controller.clearedAt = 0;
  loadFields(controller, MOTION, saved);
  loadFields(state, STATE, saved.state as SavedFields);
  loadSleep(state, saved.sleep as SavedFields | null);
  state.placedAmong = (saved.placedAmong ?? null) as number | null;
  loadFields(ground, GROUND, saved.ground as SavedFields);
  loadBase(controller, saved.base as SavedFields | undefined);
  state.jam = saved.jam ? new Jam() : null;
  if (state.jam) loadFields(state.jam, JAM, saved.jam as SavedFields);
  loadFields(controller.rootMotion, ROOT_MOTION, saved.rootMotion as SavedFields);
  loadFields(controller.transform, TRANSFORM, saved.transform as SavedFields);
  loadFields(controller.tuning, SAVED_SETTINGS, { ...UPRIGHT_BODY, ...(saved.settings as SavedFields) });
  [state.front, state.back] = (saved.hull as number[] | undefined) ?? [0, 0];
  loadControl(controller.control, saved.control as SavedFields);

  const loaded = handles.loaded === null ? null : physics.getRigidBody(handles.loaded);
  state.loaded = loaded?.handle === handles.loaded ? loaded : null;
  ground.collider = handles.ground.collider === null ? null : findCollider(physics, handles.ground.collider);
  state.sensors.length = 0;
  for (const handle of handles.sensors) state.sensors.push(findCollider(physics, handle));
  const contacts = controller.contacts as Contact[];
  contacts.length = 0;
  for (const fields of handles.contacts) {
    const contact = {
      collider: findCollider(physics, fields.collider),
      point: new Vector3(),
      normal: new Vector3(),
    };
    loadFields(contact, CONTACT, fields);
    contacts.push(contact);
  }
}
