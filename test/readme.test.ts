import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { snippetsOf } from './support/manual.js';

it("has the minimal example's own text as its quick start", () => {
  const example = readFileSync(new URL('../examples/minimal/main.ts', import.meta.url), 'utf8');
  expect(snippetsOf('README.md', 'js')[0]).toBe(example);
});
