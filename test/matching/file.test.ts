import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { loadCharacter } from 'surefoot';
import { loadMotionDatabase } from 'surefoot/matching';
import { describe, expect, it } from 'vitest';
import { pack, unpack } from '../../src/features/matching/baked/packing.js';
import { drawn, frames } from '../support/bodies.js';
import { MANNEQUIN_PATH, sharedMannequin } from '../support/stage.js';
import { SAMPLE, spawnMatched } from '../support/takes.js';

describe('a baked database', () => {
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
