// Makes TypeDoc's output the manual's site: the pages of docs, in the start page's order, above the API reference.
import { Application, Converter, JSX, ParameterType } from 'typedoc';
import { linkApiNames } from './api-links.js';
import { preparePages } from './pages.js';
import { ManualRouter } from './router.js';
import { indexSections } from './search.js';
import { ManualTheme } from './theme.js';

export function load(app: Application): void {
  app.options.addDeclaration({
    name: 'examplesUrl',
    help: 'Where the examples are, from the root of the manual.',
    type: ParameterType.String,
  });
  app.renderer.defineTheme('manual', ManualTheme);
  app.renderer.defineRouter('manual', ManualRouter);
  app.on(Application.EVENT_BOOTSTRAP_END, () => {
    app.options.setValue('theme', 'manual');
    app.options.setValue('router', 'manual');
  });

  app.converter.on(Converter.EVENT_RESOLVE_END, ({ project }) => {
    preparePages(project, app.logger);
    linkApiNames(project, app.logger);
  });
  indexSections(app.renderer);

  app.renderer.hooks.on('sidebar.begin', (context) => {
    const url = app.options.getValue('examplesUrl') as string;
    const link = { class: 'examples-link', href: context.relativeURL('./') + url };
    return JSX.createElement(
      JSX.Fragment,
      null,
      url ? JSX.createElement('a', link, 'Play the examples') : null,
    );
  });
}
