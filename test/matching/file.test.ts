import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { loadCharacter } from 'surefoot';
import { loadMotionDatabase } from 'surefoot/matching';
import { describe, expect, it } from 'vitest';
import { run } from '../../src/cli/run.js';
import { pack, unpack } from '../../src/features/matching/baked/packing.js';
import { drawn, frames } from '../support/bodies.js';
import { onDisk } from '../support/small-files.js';
import { MANNEQUIN_PATH, sharedMannequin } from '../support/stage.js';
import { sharedDatabase, spawnMatched, takesOf } from '../support/takes.js';

const SAMPLE = fileURLToPath(new URL('samples/mannequin-v1.motion', import.meta.url));

describe('a baked database', () => {
  it('is under 0.5 MB a minute, and plays exactly as the one that was built', async () => {
    const built = await sharedDatabase();
    const bytes = built.toBytes();
    expect(bytes.length / built.takes.reduce((sum, { duration }) => sum + duration / 60, 0)).toBeLessThan(
      0.5e6,
    );
    const opened = await loadMotionDatabase(await sharedMannequin(), bytes);
    for (const name of ['takes', 'coverage', 'warnings', 'leftOut'])
      expect(opened[name]).toEqual(built[name]);
    const hands = [];
    for (const database of [built, opened]) {
      const { sim, hero, ask } = await spawnMatched({ database });
      frames(sim, 90, (frame) => ask(2, frame));
      hands.push(drawn(hero, 'leftHand'));
    }
    expect(hands[1]).toEqual(hands[0]);
  });

  it('packs any numbers without loss', () => {
    const frame = fc.int16Array({ minLength: 3, maxLength: 3 });
    fc.assert(
      fc.property(fc.array(frame, { minLength: 1, maxLength: 40, size: 'max' }), (rows) => {
        const values = Int16Array.from(rows.flatMap((row) => [...row]));
        expect(unpack(pack(values, 3), rows.length, 3)).toEqual(values);
      }),
    );
  });

  it('of version 1 still opens and walks', async () => {
    const database = await loadMotionDatabase(await sharedMannequin(), SAMPLE);
    expect(database.tags).toEqual(['sneak']);
    expect(database.coverage.run!.to).toBeCloseTo(5, 1);
    const { sim, hero, matching, ask } = await spawnMatched({ database });
    ask(1.4);
    frames(sim, 120);
    expect(matching.current.take.name).toBe('Walk');
    expect(drawn(hero, 'head').y).toBeGreaterThan(1.4);
  });

  it('is refused by name if it is cut, damaged, newer or something else', async () => {
    const character = await sharedMannequin();
    const bytes = readFileSync(SAMPLE);
    const open = (content: Uint8Array) => loadMotionDatabase(character, new File([content], 'hero.motion'));
    const changed = (at: number) => Uint8Array.from(bytes, (byte, index) => (index === at ? byte + 1 : byte));
    for (const length of [0, 5, 20, 3000, bytes.length - 1])
      await expect(open(bytes.subarray(0, length))).rejects.toThrow(
        /^hero\.motion could not be loaded: it is cut off/,
      );
    for (const at of [20, 100, bytes.length - 9])
      await expect(open(changed(at))).rejects.toThrow(/^hero\.motion .* it is damaged/);
    await expect(open(changed(8))).rejects.toThrow(/^hero\.motion .* format version 2, .* Upgrade surefoot/);
    await expect(loadMotionDatabase(character, MANNEQUIN_PATH)).rejects.toThrow(
      /^mannequin\.glb .* it is no motion database/,
    );
    await expect(loadMotionDatabase(character, 'lost.motion')).rejects.toThrow(
      /^lost\.motion .* there is no file/,
    );
  });

  it('is refused for a character of another size', async () => {
    const child = await loadCharacter(MANNEQUIN_PATH, { height: 1.2, name: 'The child' });
    await expect(loadMotionDatabase(child, SAMPLE)).rejects.toThrow(
      /^mannequin-v1\.motion was built for another character, mannequin\.glb: the joint "Hips" rests elsewhere\. .* for The child/,
    );
  });
});

describe('surefoot bake', () => {
  it('bakes a folder with a progress bar, and prints what it covers', async () => {
    const { jog, creep } = await takesOf('jog', 'creep');
    const folder = dirname(onDisk({ 'jog.bvh': jog, 'creep.bvh': creep, 'notes.txt': '' })[0]);
    const file = join(folder, 'hero.motion');
    let bar = '';
    const terminal = { isTTY: true, write: (text: string) => (bar += text) };
    const { code, out } = await run(
      ['bake', MANNEQUIN_PATH, folder, '-o', file, '--tag', 'sneak=creep', '--no-fill', '--strict'],
      terminal,
    );
    expect(bar).toMatch(/^\rBaking \[\.{30}\] {3}0%\r[^]*\rBaking \[#{30}\] 100%\n$/);
    expect(out).toMatch(
      /^Wrote .*hero\.motion for mannequin\.glb[^]*Run +3\.\d to 3\.\d m\/s[^]*Tags +sneak[^]*has no stop/,
    );
    expect(code).toBe(3);
    expect((await loadMotionDatabase(await sharedMannequin(), file)).takes[0]).toMatchObject({
      name: 'creep',
      tags: ['sneak'],
    });
  });

  it('writes nothing when it fails, and never over a take', async () => {
    const [take] = onDisk({ 'walk.bvh': 'HIERARCHY' });
    const file = join(dirname(take), 'hero.motion');
    expect(await run(['bake', MANNEQUIN_PATH, take, '--out', file])).toMatchObject({
      code: 1,
      error: expect.stringMatching(/^walk\.bvh could not/),
    });
    expect(existsSync(file)).toBe(false);
    expect((await run(['bake', MANNEQUIN_PATH, '--out', take])).error).toMatch(
      /the name of a model or a take/,
    );
    expect(await run(['bake', MANNEQUIN_PATH, '--tag', 'limp'])).toMatchObject({ code: 2 });
    expect(await run(['inspect', MANNEQUIN_PATH, '--out', file])).toMatchObject({ code: 2 });
  });
});
