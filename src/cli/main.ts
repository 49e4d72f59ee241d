#!/usr/bin/env node
import { run } from './run.js';

const { code, out, error } = await run(process.argv.slice(2), process.stderr);
if (out) console.log(out);
if (error) console.error(error);
process.exitCode = code;
