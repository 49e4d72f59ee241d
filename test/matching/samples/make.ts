// Made the sample beside it, from the mannequin's own clips: npx tsx test/matching/samples/make.ts
// It stands for what users have baked. Never make a released version's again: add the next version's.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadCharacter } from 'surefoot';
import { buildMotionDatabase } from 'surefoot/matching';
import { loadStock } from '../../support/oracle.js';

const file = fileURLToPath(new URL('../../../assets/mannequin.glb', import.meta.url));
const roles = { gaits: ['Walk', 'Run'], turnLeft: undefined, turnRight: undefined };
const character = await loadCharacter(file, { roles });
const { animations, scene } = await loadStock(file);
const creep = { scene, animations: animations.filter(({ name }) => name === 'CrouchWalk') };
const database = await buildMotionDatabase(character, { creep }, { tags: { sneak: ['creep'] } });
writeFileSync(new URL('mannequin-v1.motion', import.meta.url), database.toBytes());
console.log(database.describe());
