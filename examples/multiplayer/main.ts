// Plays against a server in this page. `npm run multiplayer` serves colyseus/page.ts in place of this file.
import { createClient, createServer } from 'surefoot/net';
import { setText } from '../shared/dom.js';
import { FIGHTERS, MAX_PLAYERS, openMatch } from './game.js';
import { byTicks, createLink } from './link.js';
import { play } from './play.js';

await play({ latency: 150, jitter: 30, loss: 0.05 }, async (sim, options, conditions) => {
  const wanted = Number(new URLSearchParams(location.search).get('fighters')) || FIGHTERS;
  const match = await openMatch(options.characters, Math.min(wanted, MAX_PLAYERS));
  const server = createServer(match.sim, { characters: match.characters, actions: match.actions });

  // The server and the network go by the client's ticks, so that a slow device slows all three alike.
  const later = byTicks(sim);
  sim.addSystem('control', () => match.sim.step());

  const send = createLink(conditions, (bytes) => client.receive(bytes), later);
  const connection = server.connect({ entity: match.spawn(), send });
  const client = createClient(sim, {
    ...options,
    send: createLink(conditions, (bytes) => connection.receive(bytes), later),
  });
  setText('where', 'The server runs in this page. For a real one: npm run multiplayer');
  Object.assign(window, { match, connection });
  return client;
});
