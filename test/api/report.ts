// Compares the built declarations with the reports beside this file. With --update, it rewrites them.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const root = fileURLToPath(new URL('../..', import.meta.url));
const manifest = join(root, 'package.json');
const entries = Object.entries<{ types?: string }>(JSON.parse(readFileSync(manifest, 'utf8')).exports);
const scratch = mkdtempSync(join(tmpdir(), 'surefoot-api-'));

for (const [subpath, { types }] of entries) {
  if (!types) continue;
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: manifest,
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: join(root, types),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: {
            strict: true,
            module: 'nodenext',
            target: 'es2023',
            skipLibCheck: true,
            types: [],
          },
          files: [types],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: subpath === '.' ? 'surefoot' : subpath.slice(2),
        reportFolder: import.meta.dirname,
        reportTempFolder: scratch,
        // A type that a signature names is a promise too, though it has no export. The core's are in its own report.
        includeForgottenExports: subpath === '.',
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: 'error' } },
        extractorMessageReporting: { 'ae-undocumented': { logLevel: 'error', addToApiReportFile: false } },
      },
    },
  });
  const { succeeded } = Extractor.invoke(config, {
    localBuild: process.argv.includes('--update'),
    printApiReportDiff: true,
  });
  if (!succeeded) process.exitCode = 1;
}
rmSync(scratch, { recursive: true });
if (process.exitCode)
  console.error(
    'Add any TSDoc that is missing. To accept a change that breaks no program, run: npm run api -- --update',
  );
