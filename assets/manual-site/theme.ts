import { DefaultTheme, ReflectionKind, type NavigationElement, type ProjectReflection } from 'typedoc';
import { chaptersOf } from './pages.js';

/** The default theme, with the manual's chapters in its sidebar and the entry points below them. */
export class ManualTheme extends DefaultTheme {
  override buildNavigation(project: ProjectReflection): NavigationElement[] {
    const chapters = chaptersOf(project).map(({ title, pages }) => ({
      text: title,
      children: pages.map((page) => ({
        text: page.name,
        path: this.router.getFullUrl(page),
        kind: page.kind,
      })),
    }));
    const entryPoints = super
      .buildNavigation(project)
      .flatMap((group) => group.children ?? [])
      .filter(({ kind }) => kind === ReflectionKind.Module);
    return [...chapters, { text: 'API reference', path: 'modules.html', children: entryPoints }];
  }
}
