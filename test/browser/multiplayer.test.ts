// `npm run multiplayer`, with two pages on the real clock.
import { spawnSync } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { findFreePort, startProgram } from '../support/colyseus.js';
import { checkout } from '../support/project.js';
import { browse, drawSeldom } from '../support/site.js';

it('starts a server and a page with one command, where two players meet, fight and reconnect', async () => {
  const args = ['run', 'multiplayer', '--', '--port', String(await findFreePort()), '--fighters', '2'];
  const command = await startProgram('npm', args, /Open (http:\/\/127\.0\.0\.1:\S+) /, { cwd: checkout });
  onTestFinished(() => command.kill());
  const site = await browse(command.match[1]);
  onTestFinished(site.close);
  const options = { realTime: true, prepare: drawSeldom, viewport: { width: 240, height: 200 } };
  const board = (text: RegExp) => `${text}.test(document.getElementById('scores').textContent)`;
  const OTHER = `sim.world.with('contestant').entities.find((entity) => entity !== hero)`;

  // In turn, since two that ask at once get a room each if the first is slow to set up.
  const [ada, bo] = [await site.open('./', options), await site.open('./', options)];
  for (const { page } of [ada, bo]) await page.waitForFunction(`${OTHER} && !${board(/bot/)}`);

  // One player is steered toward the other, and punches whenever it is near.
  await ada.page.evaluate(`void sim.addSystem('control', () => {
    const way = ${OTHER}?.transform.position.clone().sub(hero.transform.position).setY(0);
    window.isNear = way?.length() < 1.4;
    if (way && !isNear && !hero.contestant.knockDowns) hero.control.move.copy(way).setLength(0.5);
  })`);
  await bo.page.evaluate(`void sim.on('gotUp', ({ entity }) => (window.gotUp ||= entity === hero))`);
  await expect
    .poll(
      async () => {
        if (await ada.page.evaluate('window.isNear')) await ada.page.keyboard.press('KeyF');
        return bo.page.evaluate(`${OTHER}.contestant.knockDowns`);
      },
      { timeout: 180_000, interval: 200 },
    )
    .toBeGreaterThan(0);
  await bo.page.waitForFunction(`/Knocked down/.test(document.getElementById('banner').textContent)`);
  await bo.page.waitForFunction('window.gotUp');

  await bo.page.getByRole('button', { name: 'Network' }).click();
  await bo.page.getByRole('button', { name: 'Drop the connection' }).click();
  await bo.page.waitForFunction(`/Reconnected/.test(document.getElementById('banner').textContent)`);
  await ada.page.evaluate(`window.before = ${OTHER}.transform.position.clone(), 0`);
  await bo.page.keyboard.down('KeyD');
  await ada.page.waitForFunction(`${OTHER}.transform.position.distanceTo(before) > 1.5`);

  // A bot takes the place of a player that leaves.
  await bo.page.goto('about:blank');
  await ada.page.waitForFunction(board(/bot/));
  expect([...ada.problems, ...bo.problems]).toEqual([]);
});

it('says what is wrong with its arguments', () => {
  const { status, stderr } = spawnSync(
    process.execPath,
    ['examples/multiplayer/colyseus/start.js', '--fighters', '9'],
    { cwd: checkout, encoding: 'utf8' },
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/from 0 to 8.\nUsage/)]);
});
