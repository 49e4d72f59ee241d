// Fetched by the first load of a VRM, so that no other game has it.
export type { Avatar, LipShape } from './avatar.js';
export { readAvatar } from './plugin.js';
export type { VrmSource } from './read/vrm-file.js';
