// The game of the saved-game tests and of the stored sample. `changes` stand for its next version.
import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { Group } from 'three';
import { at, box, runTo } from '../scene.js';

export const purses = {
  name: 'purses',
  install(app) {
    app.component('purse', {
      save: ({ coins, owes }, refs) => ({ coins, owes: refs.entity(owes) }),
      load: ({ coins, owes }, refs) => ({ coins, owes: refs.entity(owes) }),
    });
    app.mode('hover', { createState: () => ({ ticks: 0 }), move: (_, state) => state.ticks++ });
  },
};

const DOZING = {
  parameters: { tired: 'bool' },
  root: {
    type: 'machine',
    states: { Up: 'Idle', Down: 'CrouchIdle' },
    transitions: [{ from: 'Up', to: 'Down', when: ['tired'] }],
  },
};

export function setUpVillage(sim, character, { wall = 20, jumpSpeed = 8, hasNewcomer = false } = {}) {
  sim.addLevel(box([80, 1, 80], [0, -0.5, 0]));
  sim.addLevel(box([10, 3, 1], [0, 1.5, wall]));
  const newcomer = hasNewcomer
    ? sim.spawn({ character, position: at(-9, 0, 0), saveKey: 'newcomer' })
    : undefined;
  const hero = sim.spawn({ character, controller: { jumpSpeed } });
  sim.world.addComponent(hero, 'purse', { coins: 0 });
  const guard = sim.spawn({ character, position: at(5, 0, 0), graph: DOZING });
  const thief = sim.spawn({ character, position: at(10, 0, 0) });
  const bandit = sim.spawn({ character, position: at(15, 0, 0) });
  sim.ragdoll(bandit, { powered: true, knockDown: 10 * jumpSpeed });
  const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(-4, 0.5, 0));
  sim.physics.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5), body);
  sim.follow(Object.assign(new Group(), { name: 'crate' }), body);
  return { hero, guard, thief, bandit, body, newcomer };
}

export function playVillage(sim, { hero, guard, thief, bandit, body }) {
  runTo(sim, 5);
  hero.controller.teleport(at(1, 0, 6));
  hero.controller.settings.airMaxSpeed = 3;
  hero.purse = { coins: 12, owes: guard };
  hero.animator.play('Wave', { loop: true, mask: 'upperBody' });
  guard.animator.set('tired', true);
  sim.world.remove(thief);
  bandit.ragdoll.hit('chest', at(0, 0, -150));
  body.setTranslation(at(-6, 0.5, 3), true);
  sim.setMode(
    sim.spawn({ character: hero.character, position: at(0, 4, -5), tint: 0x00ff00, saveKey: 'ghost' }),
    'hover',
  );
  runTo(sim, 305);
}
