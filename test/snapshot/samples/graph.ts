/** It names few clips, so that the samples outlive changes to the mannequin's others. */
export const SAMPLE_GRAPH = {
  root: {
    type: 'machine',
    states: { Stand: 'Idle', Go: 'Walk' },
    transitions: [
      { from: 'Stand', to: 'Go', when: [['speed', '>', 0.1]] },
      { from: 'Go', to: 'Stand', when: [['speed', '<', 0.1]] },
    ],
  },
} as const;
