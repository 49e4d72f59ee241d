// A user's project, in an empty folder of its own.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview, type InlineConfig } from 'vite';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));

export const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, encoding: 'utf8' });

/** Returns the path of the file that `npm pack` makes. It takes the build that is there, which others may be reading. */
export function pack(folder: string) {
  const printed = run(checkout, 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder);
  return join(folder, printed.trim().split('\n').at(-1)!);
}

/** Its page runs the module `main`. */
export function createProject(main = 'main.js') {
  const root = mkdtempSync(join(tmpdir(), 'surefoot-user-'));
  const write = (file: string, text: string) => writeFileSync(join(root, file), text);
  write('package.json', '{ "private": true, "type": "module" }');
  write(
    'index.html',
    `<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="/${main}"></script>`,
  );
  return {
    root,
    write,
    install: (...packages: string[]) =>
      run(root, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages),
    /** Builds it with Vite, and serves the result. */
    async preview(more: InlineConfig = {}) {
      const config = { configFile: false, root, logLevel: 'error', ...more } as const;
      await build(config);
      const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
      return { url: server.resolvedUrls!.local[0], close: () => server.close() };
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}

export type Project = ReturnType<typeof createProject>;
