import { basename } from 'node:path';
import { DocumentReflection, type Logger, type ProjectReflection } from 'typedoc';

/** One heading of the start page, and the pages that are listed under it. */
export interface Chapter {
  title: string;
  pages: DocumentReflection[];
}

/** A page's file name, less its extension. */
export const slugOf = (page: DocumentReflection): string =>
  basename(page.project.files.getReflectionPath(page)!, '.md');

/** Reads the table of contents from the start page, so that the order is written only once. */
export function chaptersOf(project: ProjectReflection): Chapter[] {
  const chapters: Chapter[] = [];
  const listed = new Set<DocumentReflection>();
  for (const part of project.readme ?? []) {
    if (part.kind === 'text')
      for (const [, title] of part.text.matchAll(/^## (.*)/gm)) chapters.push({ title, pages: [] });
    if (part.kind !== 'relative-link' || part.target === undefined || chapters.length === 0) continue;
    const page = project.files.resolve(part.target, project);
    if (!(page instanceof DocumentReflection) || listed.has(page)) continue;
    listed.add(page);
    chapters.at(-1)!.pages.push(page);
  }
  return chapters.filter(({ pages }) => pages.length > 0);
}

/** Names each page by its first heading. A page that the start page leaves out fails the build. */
export function preparePages(project: ProjectReflection, logger: Logger): void {
  const listed = chaptersOf(project).flatMap(({ pages }) => pages);
  for (const page of project.documents ?? []) {
    if (!listed.includes(page))
      logger.warn(`docs/README.md does not list ${slugOf(page)}.md. Add a link to it.`);
    page.name = /^# (.*)/.exec(page.content[0].text)?.[1] ?? page.name;
  }
}
