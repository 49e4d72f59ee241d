export { crowds } from './plugin.js';
