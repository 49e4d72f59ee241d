// Apart from axes.ts, so that checking the options does not put the analysis of bodies in every bundle.
import type { Axis } from './axes.js';

export const AXES: readonly Axis[] = ['+x', '-x', '+y', '-y', '+z', '-z'];
