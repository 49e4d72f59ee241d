import { loadCharacter } from 'surefoot';
import { buildMotionDatabase, loadMotionDatabase } from 'surefoot/matching';
import { describe, expect, it } from 'vitest';
import { drawn, frames } from '../support/bodies.js';
import { slidingGltf } from '../support/small-files.js';
import { MANNEQUIN_PATH, sharedMannequin } from '../support/stage.js';
import { poseError, sharedDatabase, spawnMatched, takesOf } from '../support/takes.js';

const quietly = { onWarning() {} };

describe('a database of short takes', () => {
  it('keeps all of each, and leaves out a leap but not a tagged creep', async () => {
    const { takes, leftOut, warnings, tags } = await sharedDatabase();
    const kept = takes.filter(({ isFiller }) => !isFiller);
    expect(
      Object.fromEntries(kept.map(({ name, duration }) => [name, Math.round(10 * duration) / 10])),
    ).toEqual({
      walk: 2.2,
      stroll: 3.2,
      corner: 2.2,
      jog: 1.2,
      swerve: 1.5,
      creep: 1.5,
    });
    expect(tags).toEqual(['sneak']);
    expect(leftOut).toEqual([{ name: 'leap', seconds: expect.closeTo(1.6, 1), reason: 'jumping' }]);
    expect(warnings).toContain('The take "leap" is left out: it is jumping. To keep it, give it a tag.');
  });

  it('may cut to three quarters of a take of 1.2 s', async () => {
    const { library, takes } = await sharedDatabase();
    const index = takes.findIndex(({ name }) => name === 'jog');
    const rows = Array.from({ length: 72 }, (_, frame) =>
      library.index.read(library.frames.starts[index] + frame, new Float32Array(28)),
    );
    expect(rows.filter(Boolean).length).toBeGreaterThanOrEqual(54);
  });

  it("fills what they lack from the character's own clips, and no more", async () => {
    const fillers = (await sharedDatabase()).takes.filter(({ isFiller }) => isFiller).map(({ name }) => name);
    expect(fillers).toEqual(
      expect.arrayContaining(['Idle', 'Run', 'WalkLeft', 'WalkBack', 'PivotLeft', 'TurnLeft']),
    );
    for (const name of ['Walk', 'Start', 'Stop', 'Roll', 'CrouchWalk']) expect(fillers).not.toContain(name);
  });

  it('bakes to under 0.5 MB a minute, and plays exactly the same from that', async () => {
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

  it.each([false, true])('has every joint within 5 mm of the take, mirrored: %s', async (isMirrored) => {
    const { corner } = await takesOf('corner');
    expect(
      await poseError(await sharedMannequin(), await sharedDatabase(), corner, 'corner', isMirrored),
    ).toBeLessThan(0.005);
  });
});

describe('buildMotionDatabase', () => {
  it('says what the takes cover, warns of gaps, reports progress and leaves the character alone', async () => {
    const character = await sharedMannequin();
    const { fingerprint } = character;
    const [shares, heard]: [number[], string[]] = [[], []];
    const database = await buildMotionDatabase(character, await takesOf('stroll', 'corner', 'creep'), {
      fill: false,
      onProgress: (share) => shares.push(share),
      onWarning: (message) => heard.push(message),
    });
    const { walk, ...rest } = database.coverage;
    expect(rest).toMatchObject({
      run: undefined,
      sideways: undefined,
      starts: 1,
      stops: 1,
      turns: 1,
      pivots: 0,
    });
    expect([walk!.from, walk!.to]).toEqual([expect.closeTo(1, 0), expect.closeTo(1.3, 0)]);
    expect(database.describe()).toMatch(/Run +none\n[^]*Left out +1\.5 s of creep: crouching/);
    expect(heard).toEqual(database.warnings);
    expect(heard.join('\n')).toMatch(/has no run, so it goes little faster than 1\.\d m\/s[^]*has no pivot/);
    expect(shares).toEqual(shares.toSorted());
    expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
    expect(character.fingerprint).toBe(fingerprint);
  });

  it('refuses what it cannot use, and says why', async () => {
    const character = await sharedMannequin();
    const build = (takes, options = {}) => buildMotionDatabase(character, takes, { ...quietly, ...options });
    const { jog, leap } = await takesOf('jog', 'leap');
    await expect(build('walk.bvh')).rejects.toThrow(/got "walk.bvh"\. Give a list of sources/);
    await expect(build([jog, new Uint8Array(40)])).rejects.toThrow(/clips\[1\] could not be loaded/);
    await expect(build({ jog }, { tags: { fast: ['run'] } })).rejects.toThrow(/no take "run"\. It has: jog/);
    await expect(build([], { tags: ['fast'] })).rejects.toThrow(/Give { tag: \[the names of its takes\] }/);
    await expect(build([], { mirrored: false })).rejects.toThrow(/Did you mean "mirror"/);
    await expect(build({ leap }, { fill: false })).rejects.toThrow(
      /No take walks or runs ahead, and "fill" is off/,
    );
    await expect(build({ jog }, { signal: AbortSignal.abort(new Error('Enough')) })).rejects.toThrow(
      'Enough',
    );
    await expect(buildMotionDatabase(MANNEQUIN_PATH as never, [])).rejects.toThrow(/got no character/);
    const thing = await loadCharacter(new TextEncoder().encode(slidingGltf().text), quietly);
    await expect(buildMotionDatabase(thing, [jog])).rejects.toThrow(/is no humanoid/);
  });
});
