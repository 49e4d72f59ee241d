import 'surefoot/debug';
import 'surefoot/mannequin';
import 'surefoot/player';
import { play } from './play.js';

postMessage(await play());
