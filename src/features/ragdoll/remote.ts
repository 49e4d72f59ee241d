import { MathUtils, Quaternion, Vector3 } from 'three';
import { isSameSaved, toSaved, type SavedFields } from '../../core/index.js';
import { Stagger } from './balance/stagger.js';
import type { Driver } from './driver.js';
import { layTargets } from './lying-pose.js';
import { defaultSettings, SETTING_NAMES } from './options.js';
import type { RagdollChains } from './plan/chain-limbs.js';
import type { Ragdoll } from './ragdoll.js';
import { Rise } from './rise.js';
import { shake } from './strike.js';

/** What clients are told of a ragdoll. These names are part of the network protocol. */
export type SharedRagdoll = {
  chains?: RagdollChains;
  /** Those that are not as a new one has them. */
  settings: SavedFields;
  strengths?: Record<string, number>;
  /** While it is down: its root's position, then each limb's rotation. */
  root?: number[];
  limbs?: number[];
  resting?: boolean;
  /** While it gets up. */
  rise?: { fade: number; slope: number[] };
  stagger?: SavedFields;
  /** The last blow that only shook it: a count, the limb, and the impulse. */
  shaken?: [count: number, limb: number, ...impulse: number[]];
};

/** A shared number is interpolated only if it changes by under 0.5, so a root is sent in units of this many metres. */
const ROOT_UNIT = 8;
/** Half a degree, at which a limb's change takes a byte. */
const ROTATION_STEPS = 256;

/** The first update of a fall shows it under way, so the limbs take this many seconds to catch up. */
const EASE_IN = 0.2;

/** A client simulates no fall, so it is not told how the server saves time on them. */
const SHARED_SETTINGS = /* @__PURE__ */ SETTING_NAMES.filter(
  (name) => name !== 'maxSimulated' && name !== 'freezeInPiles',
);

const drawn = /* @__PURE__ */ new Vector3();
const place = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

function shareFall({ limbs, resting }: Ragdoll): Partial<SharedRagdoll> {
  return {
    root: limbs[0].current.position.toArray().map((value) => value / ROOT_UNIT),
    limbs: limbs.flatMap(({ current }) =>
      current.rotation.toArray().map((value) => Math.round(value * ROTATION_STEPS) / ROTATION_STEPS),
    ),
    resting,
  };
}

export function shareRagdoll(ragdoll: Ragdoll): SavedFields | undefined {
  if (ragdoll.isRemoved) return undefined;
  const { settings, chains, limbs, driver, lastShake, entity } = ragdoll;
  const usual = defaultSettings(entity.controller.settings.mass);
  const changed = SHARED_SETTINGS.filter((name) => settings[name] !== usual[name]);
  const weakened = limbs.filter(({ strength }) => strength !== 1);
  // A body that rests still trembles, which is not worth sending.
  if (!driver.fall) ragdoll.sharedFall = undefined;
  else if (!ragdoll.resting || !ragdoll.sharedFall?.resting || hasDrifted(ragdoll))
    ragdoll.sharedFall = shareFall(ragdoll);
  const shared: SharedRagdoll = {
    chains,
    settings: Object.fromEntries(changed.map((name) => [name, settings[name]])),
    strengths:
      weakened.length > 0
        ? Object.fromEntries(weakened.map((limb) => [limb.name, limb.strength]))
        : undefined,
    ...ragdoll.sharedFall,
    rise: driver.rise && { fade: driver.rise.fade, slope: driver.rise.slope.toArray() },
    stagger: driver.balance.stagger?.save(),
    shaken: lastShake,
  };
  return toSaved(shared) as SavedFields;
}

/** As on a deck, or with muscles. */
function hasDrifted({ sharedFall, limbs, settings }: Ragdoll): boolean {
  const gap = drawn
    .fromArray(sharedFall!.root!)
    .multiplyScalar(ROOT_UNIT)
    .distanceTo(limbs[0].current.position);
  return gap > 0.003 || settings.fallenStrength > 0;
}

/** A get-up that lasts for as long as the server's does. Its clip comes as any action does. */
class RemoteRise extends Rise {
  override get isOver(): boolean {
    return false;
  }
}

/** Has a client's ragdoll do what the server's did. Its fallen limbs are kinematic sensors, and go where they are told. */
export class RemoteRagdoll {
  private shared: SharedRagdoll = { settings: {} };
  private isNew = true;
  /** How the limbs were turned, and how far the root was from the server's, as the fall began here. */
  private start: { rotations: Quaternion[]; gap: Vector3 } | undefined;

  constructor(
    private readonly ragdoll: Ragdoll,
    private readonly dt: number,
  ) {}

  get isResting(): boolean {
    return this.shared.resting ?? false;
  }

  follow(shared: SharedRagdoll): void {
    const { ragdoll, shared: last, isNew } = this;
    const { driver, entity, limbs } = ragdoll;
    this.shared = shared;
    this.isNew = false;
    if (isNew || !isSameSaved(shared.settings, last.settings))
      Object.assign(ragdoll.settings, defaultSettings(entity.controller.settings.mass), shared.settings);
    for (const limb of limbs) limb.strength = shared.strengths?.[limb.name] ?? 1;
    if (shared.limbs && !driver.fall) this.fall(driver, isNew);
    if (!shared.limbs && driver.fall) {
      const rise = new RemoteRise(shared.rise?.fade ?? 0, undefined, Infinity, this.dt);
      if (shared.rise) rise.slope.fromArray(shared.rise.slope).normalize();
      driver.riseBy(rise);
    }
    // At once, since a player's prediction may start again on this very tick.
    if (driver.rise && !shared.rise) driver.endRise();
    this.followStagger(driver, shared.stagger);
    if (!isNew && shared.shaken && shared.shaken[0] !== last.shaken?.[0] && !driver.fall) {
      driver.ensureBodies();
      shake(limbs, limbs[shared.shaken[1]], drawn.fromArray(shared.shaken, 2), undefined, this.dt);
    }
    ragdoll.keepBodies();
  }

  afterPhysics(): void {
    const { driver } = this.ragdoll;
    if (!driver.fall) return driver.afterPhysics();
    driver.fall.time += this.dt;
    this.lay();
  }

  private fall(driver: Driver, isLate: boolean): void {
    driver.startFall();
    // The server's limbs give way to a player. These cannot, so they would stop its prediction and its camera like a wall.
    driver.fall!.end();
    this.start = undefined;
    if (!isLate) return;
    // It was down before it came into sight.
    driver.fall!.time = Infinity;
    this.lay();
    this.lay();
  }

  private lay(): void {
    const { limbs, entity } = this.ragdoll;
    const { root, limbs: rotations } = this.shared;
    if (!root || !rotations) return;
    // What is left of an error of prediction goes with the limbs too.
    const { controller } = entity;
    controller.interpolate(1, drawn, turn);
    drawn.sub(controller.position).addScaledVector(controller.up, -controller.stepSmoothingOffset);
    drawn.addScaledVector(place.fromArray(root), ROOT_UNIT);
    const start = (this.start ??= {
      rotations: limbs.map(({ current }) => current.rotation.clone()),
      gap: limbs[0].current.position.clone().sub(drawn),
    });
    const left = 1 - MathUtils.smoothstep(this.ragdoll.driver.fall!.time, 0, EASE_IN);
    const rotationOf = (index: number): number[] =>
      turn
        .fromArray(rotations, 4 * index)
        .normalize()
        .slerp(start.rotations[index], left)
        .toArray();
    layTargets(limbs, {
      position: drawn.addScaledVector(start.gap, left).toArray(),
      limbs: Object.fromEntries(limbs.map(({ name }, index) => [name, rotationOf(index)])),
    });
    const isCut = limbs[0].target.position.distanceTo(limbs[0].current.position) > controller.height;
    for (const { body, current, previous, target } of limbs) {
      previous.copy(isCut ? target : current);
      current.copy(target);
      body!.setTranslation(target.position, true);
      body!.setRotation(target.rotation, true);
    }
  }

  private followStagger({ balance }: Driver, saved: SavedFields | undefined): void {
    if (!saved) return balance.stagger && balance.set(undefined);
    if (balance.stagger?.isWalking === saved.isWalking) return void balance.stagger.load(saved);
    this.ragdoll.driver.ensureBodies();
    balance.set(new Stagger(this.ragdoll.entity).load(saved));
  }
}
