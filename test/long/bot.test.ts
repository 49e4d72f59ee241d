import { loadMannequin } from 'surefoot/mannequin';
import { it } from 'vitest';
import { expectFullGame, SEEDS } from '../support/bot-games.js';
import { playGame, withWindows } from '../support/bot.js';

it.each(SEEDS)('mannequins play for two minutes from seed %i', async (seed) =>
  expectFullGame(await playGame([withWindows(await loadMannequin())], seed, 120)),
);
