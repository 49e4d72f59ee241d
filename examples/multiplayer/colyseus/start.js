// Starts the Colyseus server and the page. Vite serves the page, compiles the server, and passes /colyseus on to it.
/* global console, process */
import { once } from 'node:events';
import { createServer as createSocketServer } from 'node:net';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installColyseus } from './install.js';

const USAGE = 'Usage: npm run multiplayer -- [--host 127.0.0.1] [--port 5173] [--fighters 5]';

function fail(message) {
  console.error(message);
  process.exit(1);
}

function readOptions() {
  const options = { host: { type: 'string' }, port: { type: 'string' }, fighters: { type: 'string' } };
  try {
    const { host = '127.0.0.1', port, fighters } = parseArgs({ options }).values;
    const whole = (name, text, max) => {
      if (text === undefined || (/^\d+$/.test(text) && Number(text) <= max)) return text && Number(text);
      throw new Error(`--${name} takes a whole number from 0 to ${max}.`);
    };
    return { host, port: whole('port', port, 65535), fighters: whole('fighters', fighters, 8) };
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

async function findFreePort() {
  const probe = createSocketServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19))
  fail(`This is Node ${process.versions.node}. Install Node 22 or later, which Colyseus needs.`);
if (major < 22)
  console.log('Colyseus supports Node 22 and later. This example also runs on 20, but deploy on 22.');

const { host, port, fighters } = readOptions();
try {
  installColyseus();
} catch {
  fail('Colyseus could not be installed. Mend what npm reports above, and run this again.');
}

const { createServer } = await import('vite');
const gamePort = await findFreePort();
const proxy = {
  target: `http://127.0.0.1:${gamePort}`,
  ws: true,
  rewrite: (path) => path.replace('/colyseus', ''),
};
const swapScript = (html, { path }) =>
  path.startsWith('/multiplayer/') ? html.replace('./main.ts', './colyseus/page.ts') : html;
const vite = await createServer({
  configFile: join(import.meta.dirname, '../../vite.config.ts'),
  // Its own, so that it never disturbs an `npm start` that is running.
  cacheDir: join(import.meta.dirname, 'node_modules/.vite'),
  optimizeDeps: { entries: ['*/index.html', 'multiplayer/colyseus/page.ts'] },
  plugins: [{ name: 'colyseus-page', transformIndexHtml: { order: 'pre', handler: swapScript } }],
  server: { host, port, proxy: { '/colyseus/': proxy } },
});
const { listen } = await vite.ssrLoadModule('/multiplayer/colyseus/server.ts');
await listen(gamePort, fighters);
await vite.listen();

const { local, network } = vite.resolvedUrls;
for (const url of [...local, ...network]) console.log(`Open ${url}multiplayer/ in two windows.`);
