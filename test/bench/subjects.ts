import type { Host } from './hosts/host.js';

const MANNEQUIN = {
  name: 'Mannequin',
  idle: 'Idle',
  gaits: ['Walk', 'Run', 'WalkLeft'],
  upper: 'Wave',
  added: 'Flinch',
  spine: 'Spine',
};
const QUATERNIUS = {
  name: 'Quaternius',
  idle: 'Idle_Loop',
  gaits: ['Walk_Loop', 'Jog_Fwd_Loop', 'Sprint_Loop'],
  upper: 'Punch_Cross',
  added: 'Hit_Chest',
  spine: 'DEF-spine001',
};

/** The characters to measure. The real one comes first, where there is a corpus. */
export const subjectsOf = ({ files }: Host) => [
  ...(files.quaternius ? [{ ...QUATERNIUS, file: files.quaternius }] : []),
  { ...MANNEQUIN, file: files.mannequin },
];

export type Subject = ReturnType<typeof subjectsOf>[number];
