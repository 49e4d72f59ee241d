import { Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import { avatarFile } from '../support/avatar-files.js';
import { loadOracle, nodeOf, romp, spawnAvatar } from '../support/avatars.js';
import { frames } from '../support/bodies.js';

describe("a VRM's constraints", () => {
  it("turn their nodes as three-vrm's do", async () => {
    const { sim, hero } = await spawnAvatar(avatarFile(1));
    const oracle = await loadOracle(avatarFile(1));
    const names = ['Sleeve', 'Twist', 'Charm'];
    const [rests, turned] = [names.map((name) => oracle.node(name).quaternion.clone()), new Set()];
    romp(sim, hero);
    frames(sim, 60, () => {
      oracle.copyBody(hero);
      oracle.vrm.nodeConstraintManager.update();
      names.forEach((name, at) => {
        const { quaternion } = oracle.node(name);
        expect(
          nodeOf(hero, name).quaternion.clone().normalize().angleTo(quaternion.clone().normalize()),
        ).toBeLessThan(1e-3);
        if (quaternion.angleTo(rests[at]) > 0.3) turned.add(name);
      });
    });
    expect(turned.size).toBe(3);
  });

  it('follow another constraint that comes later in the file, and a joint that swings', async () => {
    const { sim, hero } = await spawnAvatar(
      avatarFile(1, (json, at) => {
        const constraintOf = (name: string) => json.nodes[at(name)].extensions.VRMC_node_constraint;
        constraintOf('Sleeve').constraint = { rotation: { source: at('Charm') } };
        constraintOf('Charm').constraint = { rotation: { source: at('Hair1') } };
      }),
    );
    hero.control.move.set(0, 0, 1);
    frames(sim, 30);
    const [sleeve, hair] = ['Sleeve', 'Hair1'].map((name) => nodeOf(hero, name).quaternion);
    expect(hair.angleTo(new Quaternion())).toBeGreaterThan(0.3);
    expect(sleeve.angleTo(hair)).toBeLessThan(2e-3);
  });
});
