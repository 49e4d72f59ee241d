import { readFileSync } from 'node:fs';

/** The code blocks of one language in a page, such as `README.md`. */
export function snippetsOf(page: string, language: string) {
  const text = readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8');
  return [...text.matchAll(/^```(\w+)\n(.*?)^```$/gms)]
    .filter((match) => match[1] === language)
    .map((match) => match[2]);
}
