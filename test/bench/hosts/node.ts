// Runs one job in this process.
import { Session } from 'node:inspector/promises';
import { getHeapCodeStatistics } from 'node:v8';
import { loadStock } from '../../support/oracle.js';
import { watchWasmMemory } from '../../support/wasm-memory.js';
import { FILES } from './files.js';
import type { Host } from './host.js';

const wasmBytes = watchWasmMemory();
const session = new Session();
session.connect();

const host: Host = {
  name: 'Node',
  now() {
    const { user, system } = process.cpuUsage();
    return user + system;
  },
  inspect: (method, params) => session.post(method, params),
  async held() {
    for (let pass = 0; pass < 3; pass++) {
      gc!();
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    // Compiled code is no one's data, and goes on growing for hours. Only Node can tell it apart.
    const { code_and_metadata_size: code, bytecode_and_metadata_size: bytecode } = getHeapCodeStatistics();
    return { heap: heapUsed - code - bytecode + arrayBuffers, wasm: wasmBytes() };
  },
  files: FILES,
  loadStock,
};

const [job, options] = process.argv.slice(2);
await (await import(`../${job}`)).default(host, JSON.parse(options));
