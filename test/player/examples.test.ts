import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';

it('makes a third-person game in ten lines, renderer included', () => {
  const text = readFileSync(new URL('../../examples/minimal/main.ts', import.meta.url), 'utf8');
  expect(text.trim().split('\n').length).toBeLessThanOrEqual(10);
});

it('runs the headless example with no page', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import('../../examples/headless/main.js');
  const lines = log.mock.calls.flat();
  expect(lines).toContain('Bo hit the wall at 5.0 m/s');
  // A walk of 1.4 m/s, a capsule's radius short of the wall, and a roll of 3 m.
  expect(lines.at(-1)).toMatch(/^4 s: Ada 5\.[45]\d m, Bo 11\.(69|70) m, Cy (2\.9\d|3\.00) m$/);
});
