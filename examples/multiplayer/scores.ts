import type { Simulation } from 'surefoot';
import type { Client } from 'surefoot/net';
import { announce } from '../shared/banner.js';
import { byId, create } from '../shared/dom.js';
import { fightersOf } from './rules.js';

/** Lists who has knocked down how many, from the component that the server keeps. */
export function addScores(sim: Simulation, client: Client): void {
  const fighters = fightersOf(sim);
  let shown = '';
  sim.addSystem('frame', () => {
    const rows = fighters
      .map((fighter) => ({
        ...fighter.contestant,
        isHero: fighter === client.hero,
        colour: fighter.tint?.getStyle(),
      }))
      .sort((a, b) => b.knockDowns - a.knockDowns || a.name.localeCompare(b.name));
    if (shown === (shown = JSON.stringify(rows))) return;
    const items = rows.map(({ name, isBot, isHero, colour = '', knockDowns }) => {
      const swatch = create('i', {});
      swatch.style.background = colour;
      const label = isHero ? `${name} (you)` : isBot ? `${name} bot` : name;
      return create(
        'li',
        { className: isHero ? 'hero' : '' },
        swatch,
        label,
        create('output', {}, String(knockDowns)),
      );
    });
    byId('scores').replaceChildren(...items);
  });
  sim.on('fell', ({ entity }) => entity === client.hero && announce('Knocked down. Roll to dodge a punch.'));
}
