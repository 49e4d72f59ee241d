import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { snippetsOf } from './support/manual.js';

it("has the minimal example's own text as its quick start", () => {
  const example = readFileSync(new URL('../examples/minimal/main.ts', import.meta.url), 'utf8');
  expect(snippetsOf('README.md', 'js')[0]).toBe(example);
});

it('links every page of the manual, whose own links all lead somewhere', () => {
  const root = new URL('../', import.meta.url);
  const pages = readdirSync(new URL('docs', root))
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`);
  const linksOf = (page: string) =>
    [...readFileSync(new URL(page, root), 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)].map(
      ([, link]) => link,
    );
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(pages));
  for (const page of ['README.md', ...pages]) {
    expect(linksOf(page).filter((link) => !existsSync(new URL(link, new URL(page, root))))).toEqual([]);
  }
});
