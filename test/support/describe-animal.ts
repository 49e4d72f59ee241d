import { placeFeet, type CharacterAsset } from 'surefoot';
import { Box3, Quaternion, Scene, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { arena, FLOOR, radians, run, vector } from './arena.js';

/** What any animal must do as a character, with no options of its own. */
export function describeAnimal(name: string, load: () => Promise<CharacterAsset>) {
  let loaded: Promise<CharacterAsset> | undefined;
  async function among(blocks) {
    const scene = new Scene();
    const sim = await arena('boxes', blocks, { scene });
    const character = await (loaded ??= load());
    const animal = sim.spawn({ character, longBody: true });
    const show = (seconds: number, each?: () => void) => run(sim, seconds, () => (sim.present(1), each?.()));
    const node = (joint: number) => animal.object3d.getObjectByName(character.rig.jointNames[joint])!;
    const bounds = () => (scene.updateMatrixWorld(), new Box3().setFromObject(animal.object3d, true));
    return { sim, character, animal, show, node, bounds };
  }

  describe(name, () => {
    it('keeps its head out of a wall', async () => {
      const { animal, show, bounds } = await among([FLOOR, { size: [30, 9, 1], at: [0, 4, 4] }]);
      animal.control.move.z = 1;
      show(6);
      const reaches = Array.from({ length: 8 }, () => (show(0.1), bounds().max.z));
      expect(Math.max(...reaches)).toBeLessThan(3.52);
      expect(Math.max(...reaches)).toBeGreaterThan(2.6);
    });

    it.each([
      [-20, 0],
      [15, 0],
      [0, 15],
    ])('lies along ground that is pitched %i° and rolled %i°', async (pitch, roll) => {
      const ground = { size: [40, 0.02, 40], at: [0, -0.01, 0], turn: [radians(pitch), 0, radians(roll)] };
      const normal = new Vector3(0, 1, 0)
        .applyAxisAngle(vector(0, 0, 1), radians(roll))
        .applyAxisAngle(vector(1), radians(pitch));
      const [level, sloped] = [await among([FLOOR]), await among([ground])];
      const [before, after] = [level, sloped].map(({ sim, animal, show, node, character: { rig } }) => {
        placeFeet(sim, animal);
        show(1.5);
        return {
          hips: node(rig.hips).getWorldQuaternion(new Quaternion()),
          feet: rig.feet.map((foot) => node(foot).getWorldPosition(vector())),
        };
      });
      const up = vector(0, 1, 0).applyQuaternion(after.hips.multiply(before.hips.invert()));
      expect(up.angleTo(normal)).toBeLessThan(radians(2));
      after.feet.forEach((foot, index) =>
        expect(Math.abs(foot.dot(normal) - before.feet[index].y)).toBeLessThan(
          0.025 * level.character.height,
        ),
      );
    });

    it('falls in one piece, rests, and gets up', async () => {
      const { sim, character, animal, show, bounds } = await among([FLOOR]);
      show(0.2);
      const standing = bounds();
      const ragdoll = sim.ragdoll(animal);
      ragdoll.hit(ragdoll.limbs[0], vector(80, 0, 0));
      expect(ragdoll.limbs.length).toBeGreaterThan(8);
      show(5.5);
      const lying = bounds();
      expect(ragdoll.resting).toBe(true);
      expect(lying.min.y).toBeGreaterThan(-0.12 * character.height);
      expect(ragdoll.limbs[0].body!.worldCom().y).toBeLessThan(0.4 * character.height);
      expect(lying.getSize(vector()).length()).toBeLessThan(1.4 * standing.getSize(vector()).length());
      ragdoll.getUp();
      // The horse has a clip for it, of 2.6 s.
      show(3);
      expect(ragdoll.state).toBe('standing');
      expect(bounds().max.y).toBeGreaterThan(0.8 * standing.max.y);
    });
  });
}
