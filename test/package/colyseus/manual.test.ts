import { expect, it, onTestFinished } from 'vitest';
import { createColyseusProject, findFreePort, SERVER_NODE, startProgram } from '../../support/colyseus.js';
import { snippetsOf } from '../../support/manual.js';
import { browse, drawSeldom } from '../../support/site.js';

const programs = snippetsOf('docs/colyseus.md', 'js');

it('shows a server and a client of under 30 lines each', () => {
  expect(programs.map((program) => program.trim().split('\n').length < 30)).toEqual([true, true]);
});

it("runs the manual's server, and its client in two pages that see each other", async () => {
  const port = await findFreePort();
  const [serverCode, clientCode] = programs.map((program) => program.replace('2567', String(port)));
  const [back, front] = [createColyseusProject('core', 'ws-transport'), createColyseusProject('sdk')];
  onTestFinished(() => [back, front].forEach((project) => project.remove()));
  back.write('server.js', `${serverCode}\nconsole.log('Listening');`);
  front.write('main.js', `${clientCode}\nObject.assign(window, { sim, client });`);

  const server = await startProgram(SERVER_NODE, ['server.js'], /Listening/, { cwd: back.root });
  onTestFinished(() => server.kill());
  let modules: string[] = [];
  const list = {
    name: 'list',
    buildEnd() {
      modules = [...this.getModuleIds()];
    },
  };
  const preview = await front.preview({ plugins: [list] });
  onTestFinished(preview.close);
  expect(modules.filter((id) => id.includes('dist/colyseus/'))).not.toEqual([]);
  expect(modules.filter((id) => /@colyseus\/(core|ws-transport)|^node:/.test(id))).toEqual([]);

  const site = await browse(preview.url);
  onTestFinished(site.close);
  const options = {
    realTime: true,
    prepare: drawSeldom,
    ready: '!!window.client?.hero',
    viewport: { width: 160, height: 120 },
  };
  // In turn, since two that ask at once get a room each if the first is slow to set up.
  const [ada, bo] = [await site.open('/', options), await site.open('/', options)];
  const other = `sim.world.with('animator').entities.find((entity) => entity !== client.hero)`;
  await bo.page.waitForFunction(other);
  await ada.page.keyboard.press('KeyQ');
  // The clip rolls 3 m.
  await bo.page.waitForFunction(`Math.abs(${other}.transform.position.z - 3) < 0.2`);
  await ada.page.goto('about:blank');
  await bo.page.waitForFunction(`!${other}`);
  expect([...ada.problems, ...bo.problems]).toEqual([]);
});
