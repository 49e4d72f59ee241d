import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { PAGES, ROOT, snippetsOf, textOf } from './support/manual.js';

const linksOf = (page: string) =>
  [...textOf(page).matchAll(/\]\((?!https?:)([^)]+)/g)].map(([, link]) => new URL(link, new URL(page, ROOT)));

const anchorsOf = (page: string) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(
    ([, heading]) =>
      `#${heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-')}`,
  );

it("has the minimal example's own text as its quick start", () => {
  expect(snippetsOf('README.md', 'js')[0]).toBe(textOf('examples/minimal/main.ts'));
});

it('links every page of the manual from its start page', () => {
  const contents = 'docs/README.md';
  const others = PAGES.slice(1).filter((page) => page !== contents);
  const pages = others.map((page) => new URL(page, ROOT).pathname);
  expect(linksOf(contents).map(({ pathname }) => pathname)).toEqual(expect.arrayContaining(pages));
});

it.each(PAGES)('%s links only to files and headings that exist', (page) => {
  const leadsSomewhere = (link: URL) =>
    existsSync(link) && (!link.hash || anchorsOf(link.href).includes(link.hash));
  expect(
    linksOf(page)
      .filter((link) => !leadsSomewhere(link))
      .map(String),
  ).toEqual([]);
});
