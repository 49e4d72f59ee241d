import { readdirSync, readFileSync } from 'node:fs';

export const ROOT = new URL('../../', import.meta.url);

export const PAGES = [
  'README.md',
  ...readdirSync(new URL('docs', ROOT)).flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : [])),
];

export const textOf = (page: string) => readFileSync(new URL(page, ROOT), 'utf8');

/** The code blocks of a page, such as `README.md`. */
export const blocksOf = (page: string) =>
  [...textOf(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, code]) => ({ language, code }));

export const snippetsOf = (page: string, language: string) =>
  blocksOf(page).flatMap((block) => (block.language === language ? block.code : []));

export const TUTORIAL = 'docs/getting-started.md';

/** The tutorial's snippets are the parts of one program. */
export const tutorialGame = () => snippetsOf(TUTORIAL, 'ts').join('\n');
