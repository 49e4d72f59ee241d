import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { installColyseus } from '../../examples/multiplayer/colyseus/install.js';
import { blocksOf, PAGES, TUTORIAL, tutorialGame } from '../support/manual.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const ENTRIES = [
  'surefoot',
  'surefoot/traversal',
  'surefoot/matching',
  'surefoot/navigation',
  'surefoot/net',
  'surefoot/player',
  'surefoot/stage',
  'surefoot/mannequin',
  'surefoot/debug',
];

/** With no path of its own, the package's name leads through its exports to the built declarations, as it does for a user. */
const OPTIONS: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  jsx: ts.JsxEmit.ReactJSX,
  types: ['vite/client', 'node'],
  paths: { '@colyseus/*': [`${installColyseus()}/@colyseus/*`] },
};

/** Compiles each text as a module of its own, and lists the faults by the text's name. */
function faultsIn(texts: { name: string; code: string; language: string }[]) {
  const files = new Map(texts.map((text, at) => [join(root, `docs/snippet-${at}.${text.language}`), text]));
  const host = ts.createCompilerHost(OPTIONS);
  const { readFile } = host;
  host.readFile = (path) => files.get(path)?.code ?? readFile(path);
  const globals = join(root, 'test/package/manual-globals.d.ts');
  const program = ts.createProgram([globals, ...files.keys()], OPTIONS, host);
  return ts.getPreEmitDiagnostics(program).map(({ file, start = 0, messageText }) => {
    const line = file?.text.split('\n')[file.getLineAndCharacterOfPosition(start).line].trim();
    const name = files.get(file?.fileName ?? '')?.name ?? file?.fileName;
    return `${name}: ${ts.flattenDiagnosticMessageText(messageText, ' ')} In: ${line}`;
  });
}

it('compiles every snippet of the manual, in strict mode', () => {
  const blocks = PAGES.flatMap((name) =>
    name === TUTORIAL
      ? { name, language: 'ts', code: tutorialGame() }
      : blocksOf(name).map((block) => ({ name, ...block })),
  );
  const code = blocks.filter(({ language }) => !['sh', 'text', 'html', 'json', 'mermaid'].includes(language));
  expect(new Set(code.map(({ language }) => language))).toEqual(new Set(['js', 'ts', 'tsx']));
  expect(faultsIn(code.map((block) => ({ ...block, language: block.language.replace('js', 'ts') })))).toEqual(
    [],
  );
});

it('compiles every example of the reference', async () => {
  const names = await Promise.all(ENTRIES.map(async (entry) => Object.keys(await import(entry))));
  // Two entry points may offer the same function.
  const own = names.map((list, at) => list.filter((name) => !names.slice(0, at).flat().includes(name)));
  const imports = ENTRIES.map((entry, at) => `import { ${own[at].join(', ')} } from '${entry}';\n`).join('');
  const examples = ts.sys.readDirectory(join(root, 'dist'), ['.d.ts']).flatMap((name) =>
    [...readFileSync(name, 'utf8').matchAll(/@example\n(.*?)\*\//gs)].map(([, text]) => ({
      name,
      language: 'ts',
      code: imports + text.replace(/^ *\* ?/gm, ''),
    })),
  );
  expect(examples.length).toBeGreaterThan(10);
  expect(faultsIn(examples)).toEqual([]);
});

it('would notice a snippet that is out of date', () => {
  const code = "sim.spawn({ charactr: character }); sim.on('landd', () => {});";
  expect(faultsIn([{ name: 'stale', code, language: 'ts' }])).toHaveLength(2);
});
