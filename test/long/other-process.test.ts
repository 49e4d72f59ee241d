import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { startGame } from '../snapshot/game.js';
import { digest, runTo } from '../snapshot/scene.js';
import { MANNEQUIN_PATH } from '../support/stage.js';

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));

it('is restored by a fresh process, both after the same set-up and with only the assets loaded', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(MANNEQUIN_PATH, join(folder, 'renamed.glb'));
  const { sim, takeLog } = await startGame({}, { door: false });
  const ticks = [27, 105, 220];
  const expected = ticks.map((tick) => {
    runTo(sim, tick);
    takeLog();
    writeFileSync(join(folder, `${tick}.bin`), sim.snapshot());
    runTo(sim, tick + 40);
    return {
      ...takeLog(),
      physics: digest(sim.physics.takeSnapshot()),
      isHeld: true,
      looks: [true, 0xff8800],
    };
  });
  const command = ['--import', 'tsx', pathOf('../snapshot/other-process.ts'), folder, ...ticks.map(String)];
  const env = { ...process.env, TSX_TSCONFIG_PATH: pathOf('../tsconfig.json') };
  const printed = execFileSync(process.execPath, command, { env, encoding: 'utf8' });
  expect(JSON.parse(printed)).toEqual([...expected, ...expected]);
});
