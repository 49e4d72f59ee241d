import { readdirSync } from 'node:fs';
import { URL } from 'node:url';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import tseslint from 'typescript-eslint';
import { noInternalMembers } from './test/lint/no-internal-members.js';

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
  'core',
  'snapshot',
  'replication',
  'compat',
  'features',
  'traversal',
  'matching',
  'navigation',
  'net',
  'webgpu',
  'colyseus',
  'player',
  'stage',
  'react',
  'react-rapier',
  'debug',
  'cli',
  'mannequin',
];
const RAPIER = '@dimforge/rapier3d-compat';
const ALL_PEERS = ['three', RAPIER, 'miniplex'];
const CORE = ['animation', 'character', 'import', 'view', 'compat'];
const FEATURES = readdirSync(new URL('./src/features', import.meta.url));
const OUTER = { layers: [], packages: ['three', RAPIER], publicApi: true };

const GETTERS =
  '(next)?(translation|rotation)|linvel|angvel|velocityAtPoint|(world|local)Com|halfExtents|user(Force|Torque)';
const IGNORED_RESULT = {
  selector: `:matches(ExpressionStatement, ExpressionStatement > ChainExpression) > CallExpression[callee.property.name=/^(${GETTERS})$/i]`,
  message: 'Rapier 0.19 ignores out-parameters. Write out.copy(body.translation(out)).',
};
const OWN_RAPIER = {
  selector: `ImportDeclaration[source.value='${RAPIER}'][importKind='value'] > ImportSpecifier[importKind='value'][imported.name!=/^(Ray|.*(Flags|Types?|Events))$/]`,
  message:
    'Only enums and Ray suit every copy of Rapier. Take this from sim.rapier, or from rapierOf(physics).',
};

const LOCAL_RULES = { rules: { 'no-internal-members': noInternalMembers } };

/** What each folder in src may import. `common` (errors and checks) is open to the inner layers. */
const MAY_IMPORT = {
  common: { layers: [], packages: [] },
  compat: { layers: [], packages: ALL_PEERS },
  animation: { layers: ['compat'], packages: [] },
  character: { layers: ['compat'], packages: [RAPIER] },
  import: { layers: ['animation', 'compat'], packages: ['three'] },
  view: { layers: ['animation', 'compat'], packages: ['three'] },
  core: { layers: CORE, packages: ALL_PEERS },
  snapshot: { layers: [...CORE, 'core'], packages: ALL_PEERS },
  replication: { layers: [...CORE, 'core', 'snapshot'], packages: ALL_PEERS },
  net: { ...OUTER, layers: ['traversal'] },
  traversal: { layers: ['features'], packages: [] },
  matching: { layers: ['features'], packages: [] },
  webgpu: { layers: ['features'], packages: [] },
  navigation: { ...OUTER, layers: ['traversal'] },
  player: { ...OUTER, layers: ['traversal'] },
  colyseus: { ...OUTER, layers: ['net'] },
  stage: OUTER,
  react: { ...OUTER, layers: ['player'], packages: ALL_PEERS },
  'react-rapier': { ...OUTER, layers: ['react', 'compat'] },
  debug: OUTER,
  cli: { ...OUTER, layers: ['matching'] },
  mannequin: OUTER,
};

function importDirections([folder, { layers, packages, publicApi }], files = `src/${folder}/**`) {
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
  return { files: [files], rules: { 'no-restricted-imports': ['error', { paths, patterns }] } };
}

/** A feature may import only what a user's plug-in could, and `compat`. */
function featureImports(feature) {
  const message = 'A feature may import only core/index.js, compat and the index.js of another feature.';
  const closed = [...LAYERS.filter((layer) => layer !== 'compat' && layer !== 'core'), 'common'];
  const others = FEATURES.filter((other) => other !== feature);
  const patterns = [
    `^(\\.\\./)+(${closed.join('|')})/`,
    `^(\\.\\./)+(core|${others.join('|')})/(?!index\\.js$)`,
    '^(\\.\\./)+(index|standard-simulation)\\.js$',
    '^surefoot(/|$)',
  ].map((regex) => ({ regex, message }));
  return {
    files: [`src/features/${feature}/**`],
    plugins: { surefoot: LOCAL_RULES },
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'surefoot/no-internal-members': ['error', `src/features/${feature}/`],
    },
  };
}

export default defineConfig(
  { ignores: ['**/dist', 'docs/reference', '**/*.generated.ts'] },
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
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
    files: ['test/**/*.{ts,tsx}'],
    extends: [tseslint.configs.disableTypeChecked],
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  // Its packages are not installed with the root's. .ci/run installs them and checks its types.
  { files: ['examples/multiplayer/colyseus/*.ts'], extends: [tseslint.configs.disableTypeChecked] },
  Object.entries(MAY_IMPORT).map((entry) => importDirections(entry)),
  FEATURES.map(featureImports),
  // These work on the newest Rapier, and fail on the oldest or beside a second copy.
  {
    files: ['src/**/*.ts'],
    ignores: ['src/compat/**'],
    rules: { 'no-restricted-syntax': ['error', IGNORED_RESULT, OWN_RAPIER] },
  },
  // The entry point offers the snapshot and replication plug-ins, which the rest of the core knows nothing of.
  importDirections(
    ['core', { layers: [...CORE, 'snapshot', 'replication'], packages: [] }],
    'src/core/index.ts',
  ),
  {
    files: ['src/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.js'] } })],
    },
    // A chunk that is fetched later may use the code that fetched it.
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true, allowUnsafeDynamicCyclicDependency: true }],
    },
  },
);
