import { writeFile } from 'node:fs/promises';
import { generateMannequin } from './generate.js';

const bytes = await generateMannequin();
await writeFile(new URL('../mannequin.glb', import.meta.url), bytes);
console.log(`Wrote assets/mannequin.glb: ${Math.ceil(bytes.length / 1000)} KB.`);
