import { Quaternion, Vector3 } from 'three';
import { addHitShape, type CharacterAsset, type Simulation } from 'surefoot';
import { reactToBlow } from './bodies.js';
import type { Fighter, Game, Thing } from './game.js';

/** For each blow: when it lands, in seconds of its clip, and how hard it throws things, in m/s. */
const BLOWS: Record<string, { side: 'left' | 'right'; lands: number; push: number; lift: number }> = {
  Attack1: { side: 'left', lands: 0.3, push: 5, lift: 2.5 },
  Attack2: { side: 'right', lands: 0.38, push: 7.5, lift: 5.5 },
};
/** In metres. A fist is far larger and longer than life, so that a blow that looks right lands. */
const FIST = { radius: 0.28, length: 0.45 };
/** In metres, round the foot that steps in. It scatters the crates that a fist would pass over. */
const KICK = 0.4;
/** The share of a blow that lands off a crate's centre, so that it tumbles. */
const TUMBLE = 0.2;
/** How fast a blow turns to its target as it winds up, in radians for each second of its clip. */
const AIM = 10;
/** In metres above the feet: where a guard looks from, and what it looks for. */
export const CHEST = 1.25;

const UP = new Vector3(0, 1, 0);

const facing = new Quaternion();
const velocity = new Vector3();
const chest = new Vector3();
const line = new Vector3();

/** Says when each blow can hit, and from when the next may cut in. */
export function markBlows(character: CharacterAsset): CharacterAsset {
  for (const [name, { lands }] of Object.entries(BLOWS)) {
    if (!character.clips.has(name)) continue;
    // A dropped character may have a shorter clip of the same name.
    const end = character.clips.get(name).duration;
    const at = (offset: number): number => Math.min(lands + offset, end);
    const hit = { name: 'hit', start: at(-0.05), end: at(0.08) };
    character.clips.edit(name, { windows: [hit, { name: 'cancel', start: at(0.14), end }] });
  }
  return character;
}

/** Gives a fighter the shapes that its blows strike with. Call `markBlows` on its character first. */
export function addFists(sim: Simulation<Thing>, fighter: Fighter): void {
  const { animator, character } = fighter;
  const { humanoid, clips } = character;
  for (const [clip, { side }] of Object.entries(BLOWS)) {
    if (!humanoid || !clips.has(clip)) continue;
    const hand = humanoid[`${side}Hand`];
    // Away from the elbow, in the hand's own axes, which differ from rig to rig.
    const to = animator.getJointPosition(humanoid[`${side}LowerArm`]);
    to.applyMatrix4(animator.getJointMatrix(hand).invert()).setLength(-FIST.length);
    addHitShape(sim, fighter, hand, { to, radius: FIST.radius, clips: [clip] });
    addHitShape(sim, fighter, 'leftFoot', { radius: KICK, clips: [clip], name: `kick ${clip}` });
  }
}

/** Whether a wall stands between a fighter's chest and a point. Crates and other fighters are no walls. */
export function isWalledOff(sim: Simulation<Thing>, attacker: Fighter, point: Vector3): boolean {
  chest.copy(attacker.transform.position).y += CHEST;
  const maxDistance = line.subVectors(point, chest).length();
  const hit = maxDistance > 0 && sim.raycast(chest, line, { maxDistance, ignore: attacker });
  return !!hit && !hit.entity && !hit.collider.parent()?.isDynamic();
}

export function isDoing({ fighter: { action } }: Fighter, clip: string): boolean {
  return !!action && !action.outcome && action.clip.name.startsWith(clip);
}

/** Whether all that is left of its action is to stand up straight again, which a player would rather skip. */
export function isRecovering({ fighter: { action, queued } }: Fighter): boolean {
  if (!action || action.outcome || (queued && !queued.outcome)) return false;
  return action.time > 0.8 * action.clip.duration;
}

/** Throws a blow, or queues the next of a combo. The clip's root motion carries the attacker forward. */
export function attack(attacker: Fighter, speed = 1.3): void {
  const { animator, fighter } = attacker;
  if (!animator.clips.has('Attack1') || !animator.clips.has('Attack2') || isDoing(attacker, 'Flinch')) return;
  const options = { speed, steer: 0.6, fade: 0.1, blocks: ['jump', 'crouch'] } as const;
  if (!isDoing(attacker, 'Attack')) fighter.action = animator.play('Attack1', options);
  else if (!fighter.queued || fighter.queued.outcome) {
    const next = isDoing(attacker, 'Attack1') ? 'Attack2' : 'Attack1';
    fighter.queued = animator.play(next, { ...options, queue: true });
  }
}

function hurt(victim: Fighter): void {
  const { controller, fighter, animator } = victim;
  fighter.health--;
  fighter.queued?.stop();
  reactToBlow(victim, velocity);
  if (fighter.health <= 0) return fighter.action?.stop();
  if (animator.clips.has('Flinch'))
    fighter.action = animator.play('Flinch', { fade: 0.05, blocks: ['jump'] });
  // A jab only staggers, so that the cross which follows still reaches.
  if (velocity.y < 4) velocity.y = 0;
  controller.addImpulse(velocity.multiplyScalar(controller.settings.mass * (velocity.y > 0 ? 0.8 : 1.3)));
}

/** A fist hits only what it meets, so a fighter that faces a target swings round to it in time. */
function aimBlow({ fighter: { action }, control: { face }, transform }: Fighter, dt: number): void {
  const blow = action && !action.outcome && BLOWS[action.clip.name];
  if (!face || !blow || action.time > blow.lands - 0.1) return;
  facing.setFromAxisAngle(UP, Math.atan2(face.x, face.z));
  transform.rotation.rotateTowards(facing, AIM * action.speed * dt);
}

export function addCombat({ sim, burst }: Game): void {
  const fighters = sim.world.with('fighter');
  sim.addSystem('animation', (dt) => {
    for (const fighter of fighters) aimBlow(fighter as Fighter, dt);
  });

  sim.on('actionEnd', ({ action, entity: { fighter } }) => {
    if (action !== fighter?.action) return;
    fighter.action = fighter.queued;
    fighter.queued = undefined;
  });

  sim.on('strike', ({ entity, target, shape, clip, point }) => {
    const attacker = entity as Fighter;
    const { crate, fighter } = (target ?? {}) as Thing;
    const { push, lift } = BLOWS[clip.name];
    const place = crate?.translation() ?? target?.transform?.position ?? point;
    velocity.subVectors(place, attacker.transform.position).setY(0).setLength(push).setY(lift);
    if (crate) {
      // The fist and the foot may both meet it, so it is given a speed, and not an impulse each time.
      crate.setLinvel(velocity, true);
      crate.applyImpulseAtPoint(velocity.multiplyScalar(TUMBLE * crate.mass()), point, true);
    } else {
      if (!fighter || shape.name.startsWith('kick') || isDoing(target as Fighter, 'Roll')) return;
      if (fighter.team === attacker.fighter.team || fighter.health <= 0 || fighter.sparedFor) return;
      hurt(target as Fighter);
    }
    burst(point, 0xffe9a0, 10);
  });
}
