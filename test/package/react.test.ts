import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { snippetsOf } from '../support/manual.js';
import { checkout, createProject, pack, run, type Project } from '../support/project.js';
import { browse, serve, shareDrawn, type Tab } from '../support/site.js';

const REACT = ['react', 'react-dom', '@react-three/fiber'];
const STACK = ['@react-three/drei', '@react-three/rapier', 'postprocessing'];
const GAME = readFileSync(new URL('react-game.jsx.txt', import.meta.url), 'utf8');
const [firstSnippet] = snippetsOf('docs/react.md', 'tsx');

const mainFor = (imports: string, tree: string) => `
  import { _roots, Canvas } from '@react-three/fiber';
  import { StrictMode } from 'react';
  import { createRoot } from 'react-dom/client';
  ${imports};
  window.findScene = () => [..._roots.values()][0]?.store.getState().scene;
  createRoot(document.body.appendChild(document.createElement('div'))).render(<StrictMode>${tree}</StrictMode>);
`;
const GAME_MAIN = mainFor(
  `import { Game } from './game.jsx'`,
  `<Canvas camera={{ fov: 50 }} style={{ height: 250 }}><Game /></Canvas>`,
);

function start() {
  const project = createProject('main.jsx');
  onTestFinished(project.remove);
  cpSync(join(checkout, 'assets/mannequin.glb'), join(project.root, 'public/hero.glb'));
  project.write('game.jsx', GAME);
  return project;
}

/** Whether surefoot and @react-three/rapier resolve to one file. */
function sharesRapier({ root }: Project) {
  const [ours, theirs] = ['surefoot', '@react-three/rapier'].map((name) =>
    createRequire(join(root, 'node_modules', name, 'package.json')).resolve('@dimforge/rapier3d-compat'),
  );
  return ours === theirs;
}

async function openBuilt(project: Project, ready: string) {
  const server = await project.preview();
  onTestFinished(server.close);
  const site = await browse(server.url);
  onTestFinished(site.close);
  return site.open('/', { ready });
}

/** A frame of 0.1 s is six ticks. */
const playFor = ({ page }: Tab, seconds: number) =>
  page.evaluate(`for (let frame = 0; frame < ${10 * seconds}; frame++) drawFrame(100)`);

async function expectToPush(tab: Tab) {
  await tab.page.keyboard.down('KeyW');
  await playFor(tab, 2);
  await tab.page.keyboard.up('KeyW');
  expect(await tab.page.evaluate('sim.physics.bodies === world.bodies')).toBe(true);
  expect(await tab.page.evaluate('crate.translation().z')).toBeGreaterThan(2);
  expect(await shareDrawn(tab, 'hero.object3d')).toBeGreaterThan(0.005);
  // The camera looks at its shoulders, so this is its back.
  await tab.page.locator('canvas').click({ position: { x: 232, y: 135 }, force: true });
  expect(await tab.page.evaluate('window.wasClicked')).toBe(true);
  expect(tab.problems).toEqual([]);
}

it("runs the manual's first page with React alone, and then beside the rest, with a second Rapier and hot reloads", async () => {
  const project = start();
  project.install(pack(project.root), ...REACT);
  expect(existsSync(join(project.root, 'node_modules/@react-three/rapier'))).toBe(false);
  expect(/^ *<Canvas.*<\/Canvas>$/ms.exec(firstSnippet)![0].split('\n').length).toBeLessThanOrEqual(10);
  project.write('app.tsx', firstSnippet);
  project.write('main.jsx', mainFor(`import { App } from './app.tsx'`, '<App />'));
  const HIPS = `window.findScene?.()?.getObjectByName('Hips')`;
  const alone = await openBuilt(project, HIPS);
  // The player starts a render after its character, and claims the canvas's touches.
  await alone.page.waitForFunction(`document.querySelector('canvas').style.touchAction`, null, {
    polling: 100,
  });
  await alone.page.keyboard.down('KeyW');
  await playFor(alone, 2);
  const [, y, z] = await alone.page.evaluate<number[]>(`${HIPS}.matrixWorld.elements.slice(12)`);
  expect([y, z > 2, alone.problems]).toEqual([expect.closeTo(1, 0), true, []]);
  await alone.page.close();

  project.install(...STACK, '@vitejs/plugin-react');
  run(project.root, 'npm', 'ls', '--all');
  expect(sharesRapier(project)).toBe(false);
  project.write('main.jsx', GAME_MAIN);
  const plugin = createRequire(join(project.root, 'main.jsx')).resolve('@vitejs/plugin-react');
  const site = await serve({
    configFile: false,
    root: project.root,
    plugins: [(await import(pathToFileURL(plugin).href)).default()],
    server: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(site.close);
  const tab = await site.open('/');
  await expectToPush(tab);

  const COUNTS = '[sim.world.size, world.bodies.len(), world.colliders.len(), findScene().children.length]';
  const before = await tab.page.evaluate(`window.first = hero, ${COUNTS}`);
  for (const tint of ['ff0000', '00ff00']) {
    project.write('game.jsx', GAME.replace('white', `#${tint}`));
    await tab.page.waitForFunction(`hero.tint.getHexString() === '${tint}'`, null, { polling: 100 });
  }
  const tick = await tab.page.evaluate<number>('systemRuns = 0, sim.tick');
  await playFor(tab, 0.5);
  expect(await tab.page.evaluate(`[hero === first, ${COUNTS}]`)).toEqual([true, before]);
  expect(await tab.page.evaluate(`[systemRuns, systemRuns > 25]`)).toEqual([
    (await tab.page.evaluate<number>('sim.tick')) - tick,
    true,
  ]);
  expect(tab.problems).toEqual([]);
});

it('runs when it is installed after the rest', async () => {
  const project = start();
  project.install(...REACT, ...STACK);
  project.install(pack(project.root));
  run(project.root, 'npm', 'ls', '--all');
  project.write('main.jsx', GAME_MAIN);
  await expectToPush(await openBuilt(project, '!!window.hero'));

  // The manual's way to save the second copy's download.
  project.install('@dimforge/rapier3d-compat@0.19.2');
  run(project.root, 'npm', 'dedupe', '--no-audit', '--no-fund', '--prefer-offline');
  expect(sharesRapier(project)).toBe(true);
});
