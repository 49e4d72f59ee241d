import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// PropertyBinding is no maths, but it alone says what a track's name means.
const THREE_MATHS = [
  'Box3',
  'Euler',
  'Line3',
  'MathUtils',
  'Matrix3',
  'Matrix4',
  'Plane',
  'PropertyBinding',
  'Quaternion',
  'Ray',
  'Sphere',
  'Triangle',
  'Vector2',
  'Vector3',
];
const LAYERS = [
  'animation',
  'character',
  'import',
  'view',
  'ragdoll',
  'simulation',
  'player',
  'stage',
  'debug',
  'cli',
  'mannequin',
];
const RAPIER = '@dimforge/rapier3d-compat';
const OUTER = { layers: [], packages: ['three', RAPIER], publicApi: true };

/** What each folder in src may import. `common` (errors and checks) is open to the inner layers. */
const MAY_IMPORT = {
  common: { layers: [], packages: [] },
  animation: { layers: [], packages: [] },
  character: { layers: [], packages: [RAPIER] },
  import: { layers: ['animation'], packages: ['three'] },
  view: { layers: ['animation'], packages: ['three'] },
  ragdoll: { layers: ['animation'], packages: [RAPIER] },
  simulation: {
    layers: ['animation', 'character', 'import', 'view', 'ragdoll'],
    packages: ['three', RAPIER, 'miniplex'],
  },
  player: OUTER,
  stage: OUTER,
  debug: OUTER,
  cli: OUTER,
  mannequin: OUTER,
};

function importDirections([folder, { layers, packages, publicApi }]) {
  const message = `src/${folder} may not import this: see docs/contributing.md.`;
  const closed = LAYERS.filter((layer) => layer !== folder && !layers.includes(layer));
  const patterns = [
    { regex: `^(\\.\\./)+(${[...closed, ...(publicApi ? ['common'] : [])].join('|')})/`, message },
    { regex: '^surefoot(/|$)', message },
  ];
  const paths = [RAPIER, 'miniplex']
    .filter((name) => !packages.includes(name))
    .map((name) => ({ name, message }));
  if (!publicApi) patterns.push({ regex: '^(\\.\\./)+index\\.js$', message });
  if (!packages.includes('three')) {
    paths.push({ name: 'three', allowImportNames: THREE_MATHS, allowTypeImports: true, message });
    patterns.push({ regex: '^three/', message });
  }
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { paths, patterns }] } };
}

export default defineConfig(
  { ignores: ['**/dist', 'docs/reference', '**/*.generated.ts'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  // AssemblyScript has no `import type`.
  {
    files: ['src/animation/kernel/assembly/*.ts'],
    rules: { '@typescript-eslint/consistent-type-imports': 'off' },
  },
  // Tests need no annotations, so the rules that demand them do not apply.
  {
    files: ['test/**/*.ts'],
    extends: [tseslint.configs.disableTypeChecked],
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  Object.entries(MAY_IMPORT).map(importDirections),
);
