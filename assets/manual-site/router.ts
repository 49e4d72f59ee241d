import { KindRouter, type Reflection } from 'typedoc';
import { slugOf } from './pages.js';

/** Gives a page of the manual its file's name, so that its address outlasts a change of title. */
export class ManualRouter extends KindRouter {
  protected override getIdealBaseName(reflection: Reflection): string {
    return reflection.isDocument() ? slugOf(reflection) : super.getIdealBaseName(reflection);
  }

  /** Gives an address to a part of a page, which TypeDoc does not render by itself. */
  addSection(section: Reflection, url: string): void {
    this.fullUrls.set(section, url);
  }
}
