// The first frames of a game, without `warmUp`.
import { firstFrames } from './first-frames.js';
import type { Host } from './hosts/host.js';

export default (host: Host) => firstFrames(host, false);
