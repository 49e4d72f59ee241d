import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { snippetsOf, tutorialGame } from '../support/manual.js';
import { OLDEST_PEERS } from '../support/peers.js';
import { checkout, createProject, pack, run, type Project } from '../support/project.js';
import { browse, serve, shareDrawn, type Tab } from '../support/site.js';

const { devDependencies } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
const [quickStart, headless] = snippetsOf('README.md', 'js');

const NEWEST = ['three', '@types/three'].map((name) => `${name}@${devDependencies[name]}`);

/** What to install, in each way. */
const SOURCES = {
  'npm pack': (folder: string) => [pack(folder), ...NEWEST],
  'a git URL': () => [
    `git+${pathToFileURL(checkout).href}#${run(checkout, 'git', 'rev-parse', 'HEAD').trim()}`,
    ...NEWEST,
  ],
  'npm pack, beside the oldest peers': (folder: string) => [pack(folder), ...OLDEST_PEERS],
};

async function expectToPlay(tab: Tab) {
  await tab.page.keyboard.down('KeyW');
  await tab.ticks(90);
  expect(await tab.page.evaluate('hero.transform.position.length()')).toBeGreaterThan(1);
  expect(await shareDrawn(tab, 'hero.object3d')).toBeGreaterThan(0.005);
  expect(tab.problems).toEqual([]);
}

describe.each(Object.entries(SOURCES))('installed in an empty folder from %s', (name, source) => {
  let project: Project;
  let root: string;
  beforeAll(() => {
    ({ root } = project = createProject());
    project.write('main.js', quickStart);
    project.write('headless.js', headless);
    project.install(...source(root));
  });
  afterAll(() => project.remove());

  it('runs under Node', () => {
    expect(run(root, process.execPath, 'headless.js')).toBe('3.00\n');
  });

  it("runs the quick start under Vite's dev server", async () => {
    const site = await serve({ configFile: false, root, cacheDir: join(root, 'node_modules/.vite') });
    await site.open('/').then(expectToPlay).finally(site.close);
  });

  it('runs the quick start from a Vite build', async () => {
    const server = await project.preview();
    const site = await browse(server.url);
    await site
      .open('/')
      .then(expectToPlay)
      .finally(() => Promise.all([site.close(), server.close()]));
  });

  it.runIf(name === 'npm pack')("plays the tutorial's game to a win", async () => {
    project.write('game.ts', `${tutorialGame()}\nObject.assign(window, { sim, hero, guard });`);
    project.write(
      'game.html',
      '<link rel="icon" href="data:,"><script type="module" src="/game.ts"></script>',
    );
    const site = await serve({ configFile: false, root, cacheDir: join(root, 'node_modules/.vite') });
    onTestFinished(site.close);
    const { page, ticks, problems } = await site.open('/game.html');

    await ticks(600); // the guard walks up
    await page.keyboard.press('KeyF');
    await ticks(40);
    expect(await page.evaluate('guard.ragdoll?.state')).toBe('fallen');
    await ticks(600);
    expect(await page.evaluate('guard.ragdoll.state')).toBe('standing');

    for (const coin of ['x: 0, y: 0, z: 3', 'x: 0, y: 1, z: 8', 'x: -5, y: 0, z: 12']) {
      await page.evaluate(`hero.controller.teleport({ ${coin} })`);
      await ticks(3);
    }
    expect(await page.textContent('h1')).toBe('You win!');
    expect(problems).toEqual([]);
  });

  it("runs the manual's plug-ins through snapshots, prediction and a saved game", () => {
    const [, ...plugins] = snippetsOf('docs/extending.md', 'ts');
    const files = ['health', 'gliding', 'fidgeting'].map((name) => `${name}.ts`);
    files.forEach((file, index) => writeFileSync(join(root, file), plugins[index]));
    const tsc = join(checkout, 'node_modules/typescript/bin/tsc');
    run(
      root,
      process.execPath,
      tsc,
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      ...files,
    );
    copyFileSync(new URL('extending-game.js', import.meta.url), join(root, 'extending-game.js'));
    const seen = JSON.parse(run(root, process.execPath, 'extending-game.js'));

    // It heals a point a second, and glides down at 1 m/s and on at its top speed of 8.
    expect(seen.stepped).toMatchObject({ mode: 'glide', points: expect.closeTo(53, 6) });
    expect(seen.velocity).toEqual([0, -1, 8]);
    expect(seen.restored).toEqual(seen.stepped);
    expect(seen.predicted).toEqual(seen.stepped);
    expect(seen.loaded).toMatchObject({ mode: 'glide', points: seen.before.points });
    expect(seen.loaded.place[1]).toBeCloseTo(seen.before.place[1], 5);
    // With no glider it lands hard, and 2 s in, it has begun to wave.
    expect(seen.hurt).toEqual([expect.toSatisfy((damage) => damage > 25)]);
    expect(seen.faller.clips).toEqual([['Wave', expect.closeTo(170 / 60 - 2, 1), 1]]);
  });

  it('type-checks in a strict project that has its own components', () => {
    copyFileSync(new URL('strict-project.ts.txt', import.meta.url), join(root, 'game.ts'));
    // Rapier 0.19's own declarations do not resolve under nodenext.
    const module = name.includes('oldest') ? 'preserve' : 'nodenext';
    const flags = ['--strict', '--noEmit', '--module', module, '--target', 'esnext', 'game.ts'];
    const tsc = [join(checkout, 'node_modules/typescript/bin/tsc'), ...flags];
    const { stdout } = spawnSync(process.execPath, tsc, { cwd: root, encoding: 'utf8' });
    // Library checks are on, to catch faults in our own declarations. Those in the peers' are not ours to mend.
    expect(
      stdout.split('\n').filter((line) => /^(game\.ts|error|node_modules\/surefoot\/)/.test(line)),
    ).toEqual([]);
  });
});
