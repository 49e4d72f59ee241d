// npm run soak -- [--share 0.1] [--node] [--chromium]
import { parseArgs } from 'node:util';
import { HOST_FLAGS, launch } from '../bench/hosts/launch.js';

const { values } = parseArgs({ options: { ...HOST_FLAGS, share: { type: 'string', default: '1' } } });
const share = Number(values.share);
if (!(share >= 0.05)) throw new Error(`--share is ${values.share}. Give a share of the full run, from 0.05.`);
await launch([{ name: 'soak', file: '../soak/soak.ts', options: { share } }], values);
