// The client's side of the game, whichever server it has.
import type GUI from 'lil-gui';
import type { Character, CharacterAsset, Simulation } from 'surefoot';
import type { Client, ClientOptions } from 'surefoot/net';
import { thirdPerson } from 'surefoot/player';
import { createStage } from 'surefoot/stage';
import { announce } from '../shared/banner.js';
import { openPage } from '../shared/page.js';
import { buildArena } from './arena.js';
import type { Conditions } from './link.js';
import { addReadings, createPanel } from './panel.js';
import { actions, aim, fightersOf, loadCharacters, scoring } from './rules.js';
import { addScores } from './scores.js';

const BINDINGS = {
  punch: ['KeyF', 'MouseLeft', 'GamepadX', 'Touch:Punch'],
  roll: ['KeyQ', 'GamepadB', 'Touch:Roll'],
};

type Connect = (
  sim: Simulation,
  options: Omit<ClientOptions, 'send'> & { characters: { mannequin: CharacterAsset } },
  conditions: Conditions,
  panel: GUI,
) => Promise<Client>;

export async function play(conditions: Conditions, connect: Connect): Promise<void> {
  // Only the server may put a character back.
  const [stage, characters] = await Promise.all([createStage({ killHeight: -Infinity }), loadCharacters()]);
  const { sim, scene, camera, canvas } = stage;
  sim.use(scoring);
  scene.add(buildArena(sim));
  const panel = createPanel(conditions);

  function takeControl(hero: Character): void {
    stage.hero = hero;
    const { input } = thirdPerson(sim, hero, {
      camera,
      element: canvas,
      bindings: BINDINGS,
      view: { distance: 5.5 },
    });
    sim.addSystem('control', () => {
      if (client.closed) return;
      if (input.pressed('punch')) client.request('punch');
      if (input.pressed('roll')) client.request('roll');
      aim(hero, fightersOf(sim));
    });
    openPage({ sim, hero, client, panel });
  }

  const onSpawn: ClientOptions['onSpawn'] = (entity, isHero) => isHero && takeControl(entity as Character);
  const onClose = (error?: Error): void => {
    openPage({ sim });
    announce(
      `${error?.message ?? 'You have left the room.'}\nReload the page to play again.`,
      Infinity,
      true,
    );
  };
  const client = await connect(sim, { characters, actions, onSpawn, onClose }, conditions, panel);
  addReadings(panel, sim, client);
  addScores(sim, client);
}
