import { Comment, DocumentReflection, IndexEvent, type Renderer } from 'typedoc';
import type { ManualRouter } from './router.js';

/** How much a match in the manual outweighs the same match in the API reference. */
const MANUAL_BOOST = 2;

const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

/** Indexes each section of a page by itself, so that a search result opens at the right heading. */
export function indexSections(renderer: Renderer): void {
  renderer.on(IndexEvent.PREPARE_INDEX, (event) => {
    const router = renderer.router as ManualRouter;
    // What `surefoot/core` shares with `surefoot` would be listed twice.
    event.searchResults = event.searchResults.filter((result) => !result.isReference());
    for (const page of event.searchResults.filter((result) => result.isDocument())) {
      const [introduction, ...sections] = Comment.combineDisplayParts(page.content).split(/^#{2,} /m);
      page.relevanceBoost = MANUAL_BOOST;
      event.searchFields[event.searchResults.indexOf(page)] = { document: introduction };
      for (const text of sections) {
        const [heading] = text.split('\n');
        const section = new DocumentReflection(heading, page, [{ kind: 'text', text }], {});
        section.relevanceBoost = MANUAL_BOOST;
        router.addSection(section, `${router.getFullUrl(page)}#${anchorOf(heading)}`);
        event.searchResults.push(section);
      }
    }
  });
}
