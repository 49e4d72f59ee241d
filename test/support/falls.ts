import { createSimulation, loadCharacter, type Character, type CharacterAsset, type Ragdoll } from 'surefoot';
import { Group, MathUtils, Quaternion, Vector3 } from 'three';
import { expect } from 'vitest';
import { corpusPath, hasCorpus, QUATERNIUS } from './corpus.js';
import { block, sharedMannequin, steps } from './stage.js';
import { hasRapier } from './peers.js';

const once = (file: string) => {
  let loaded: Promise<CharacterAsset> | undefined;
  return () => (loaded ??= loadCharacter(corpusPath(file)));
};

/** The characters that ragdolls are tried on, by name. */
export const FALLERS: [string, () => Promise<CharacterAsset>][] = [['the mannequin', sharedMannequin]];
if (hasCorpus) FALLERS.push(['Quaternius', once(QUATERNIUS)], ['the knight', once('kaykit-knight.glb')]);

export const nodeOf = (hero: Character, bone: string) =>
  hero.object3d.getObjectByName(hero.character.humanoid![bone] ?? bone)!;

/** Where a humanoid bone is drawn. */
export const drawnAt = (hero: Character, bone: string) => nodeOf(hero, bone).getWorldPosition(new Vector3());

export const drawnBones = (hero: Character) =>
  Object.keys(hero.character.humanoid!).map((bone) => drawnAt(hero, bone));

export const farthest = (from: Vector3[], to: Vector3[]) =>
  Math.max(...from.map((point, at) => point.distanceTo(to[at])));

const rotationOf = (body) => new Quaternion().copy(Object.assign(new Quaternion(), body.rotation()));

/** The widest gap in any joint that holds two limbs together, from Rapier's own anchors. */
export function widestGap(sim, ragdoll: Ragdoll) {
  let widest = 0;
  sim.physics.impulseJoints.forEach((joint) => {
    const limb = ragdoll.limbs.find(({ body }) => body === joint.body2());
    if (!limb?.parent || limb.parent.body !== joint.body1()) return;
    const anchor = new Vector3().copy(joint.anchor1()).applyQuaternion(rotationOf(joint.body1()));
    widest = Math.max(widest, anchor.add(joint.body1().translation()).distanceTo(limb.body!.translation()));
  });
  return widest;
}

/** Returns a reader of the least bend in any drawn knee or elbow, in degrees. Below 0, one bends backward. */
export function watchHinges(hero: Character) {
  const hinges = ['left', 'right'].flatMap((side) =>
    [
      ['UpperLeg', 'LowerLeg', 'Foot'],
      ['UpperArm', 'LowerArm', 'Hand'],
    ].map((parts, isArm) => {
      const bones = parts.map((part) => side + part);
      const [top, middle] = bones.map((bone) =>
        hero.character.scene.getObjectByName(hero.character.humanoid![bone])!,
      );
      // At rest, a knee folds backward and an elbow forward.
      const along = middle.getWorldPosition(new Vector3()).sub(top.getWorldPosition(new Vector3()));
      const axis = along.cross(new Vector3(0, 0, isArm ? 1 : -1)).normalize();
      axis.applyQuaternion(top.getWorldQuaternion(new Quaternion()).invert());
      return { nodes: bones.map((bone) => nodeOf(hero, bone)), axis };
    }),
  );
  return () =>
    Math.min(
      ...hinges.map(({ nodes, axis }) => {
        const [top, middle, end] = nodes.map((node) => node.getWorldPosition(new Vector3()));
        const [lower, upper] = [end.sub(middle), middle.clone().sub(top)];
        const pin = axis.clone().applyQuaternion(nodes[0].getWorldQuaternion(new Quaternion()));
        const angle = MathUtils.radToDeg(Math.atan2(upper.clone().cross(lower).dot(pin), upper.dot(lower)));
        return angle < -150 ? angle + 360 : angle;
      }),
    );
}

/** Ten steps that go down toward +Z from a landing at the origin, 1.8 m up. */
export function stairsDown() {
  const stairs = new Group().add(block([6, 1.8, 6], [0, 0.9, -2.7]));
  for (let step = 1; step < 10; step++) {
    const height = 1.8 - 0.18 * step;
    stairs.add(block([6, height, 0.3], [0, height / 2, 0.15 + 0.3 * step]));
  }
  return stairs;
}

/** One fall from a random gait, height and blow, on a floor or on stairs. Returns the worst that it saw. */
export async function seededFall(character: CharacterAsset, seed: number) {
  MathUtils.seededRandom(seed * 7919);
  const random = (from: number, to: number) => MathUtils.lerp(from, to, MathUtils.seededRandom());
  const sim = await createSimulation();
  sim.addLevel(block([200, 1, 200], [0, -0.5, 0]));
  const onStairs = seed % 2 === 1;
  if (onStairs) sim.addLevel(stairsDown());
  const y = (onStairs ? 1.8 : 0) + (seed % 5 === 0 ? random(1, 4) : 0);
  const hero = sim.spawn({ character, position: { x: 0, y, z: 0 } });
  const heading = onStairs ? random(-0.6, 0.6) : random(-Math.PI, Math.PI);
  hero.control.move.set(Math.sin(heading), 0, Math.cos(heading)).multiplyScalar(random(0, 1));
  steps(sim, Math.round(random(5, 30)));
  const ragdoll = sim.ragdoll(hero);
  const blow = new Vector3(random(-1, 1), random(-0.3, 0.6), random(-1, 1)).setLength(random(0, 250));
  ragdoll.hit(ragdoll.limbs[Math.floor(random(0, ragdoll.limbs.length))], blow);

  const leastBend = watchHinges(hero);
  const worst = { gap: 0, bend: Infinity, lowest: Infinity, speed: 0, restedAt: Infinity, twitch: 0 };
  for (let tick = 1; tick <= 600 && worst.restedAt === Infinity; tick++) {
    sim.update(sim.dt);
    worst.gap = Math.max(worst.gap, widestGap(sim, ragdoll));
    worst.bend = Math.min(worst.bend, leastBend());
    for (const { body } of ragdoll.limbs) {
      worst.lowest = Math.min(worst.lowest, body!.worldCom().y);
      worst.speed = Math.max(worst.speed, new Vector3().copy(body!.linvel()).length());
    }
    if (ragdoll.resting) worst.restedAt = tick * sim.dt;
  }
  sim.present();
  const atRest = drawnBones(hero);
  steps(sim, 60);
  sim.present();
  worst.twitch = farthest(atRest, drawnBones(hero));
  sim.dispose();
  return worst;
}

export async function expectSoundFall(character: CharacterAsset, seed: number) {
  const { gap, bend, lowest, speed, restedAt, twitch } = await seededFall(character, seed);
  expect(gap, 'the widest gap in a joint').toBeLessThan(0.02);
  expect(bend, 'the least bend of a knee or an elbow').toBeGreaterThan(0);
  expect(lowest, "the height of the lowest limb's middle").toBeGreaterThan(0);
  expect(speed, 'the speed of the fastest limb').toBeLessThan(30);
  // Rapier 0.19's solver leaves a few falls creeping, until the ragdoll's own time limit ends them.
  if (!hasRapier(20)) return expect(restedAt, 'the seconds until it rested').toBeLessThan(Infinity);
  expect(restedAt, 'the seconds until it rested').toBeLessThan(5);
  expect(twitch, 'how far a bone moved in the second after that').toBeLessThan(0.01);
}
