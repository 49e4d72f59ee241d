export { wear, type Outfit, type WearOptions } from './wear.js';
