/** Released declarations that read differently now, and why no program breaks. */
export const WIDENED: Record<string, string> = {
  'Animator.constructor':
    'Its optional graph is no longer a parameter property. It takes the same arguments.',
  'Animator.graph': 'A getter of the same type, since setGraph changes it. It was read-only.',
  'Ragdoll.limbs': 'A getter of the same type, since setCharacter changes it. It was read-only.',
  NodeDefinition: 'It also takes the types in CustomNodes, which is empty until a program adds to it.',
  SimulationEvents: "The ragdoll's events come through PluginEvents, with the same members.",
};
