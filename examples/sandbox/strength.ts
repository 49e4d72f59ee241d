import type { Dummy, Sandbox } from './sandbox.js';

/** `leftUpperArm` gives `Left upper arm`. */
const labelOf = (name: string): string =>
  name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** The strength of all muscles, and of each limb's. */
export function addStrength({ panel, dummies, onDummy }: Sandbox): void {
  const overall = { strength: 1, fallenStrength: 0 };
  const byLimb: Record<string, number> = {};
  const apply = ({ ragdoll }: Dummy): void => {
    Object.assign(ragdoll.settings, overall);
    for (const limb of ragdoll.limbs) limb.strength = byLimb[limb.name];
  };
  const folder = panel.addFolder('Strength').onChange(() => dummies.forEach(apply));
  folder.add(overall, 'strength', 0, 1, 0.05).name('Muscle strength');
  folder.add(overall, 'fallenStrength', 0, 1, 0.05).name('Strength when down');
  const limbs = folder.addFolder('By limb').close();

  onDummy.push((dummy) => {
    const names = dummy.ragdoll.limbs.map(({ name }) => name);
    for (const name of names.filter((one) => !(one in byLimb))) {
      byLimb[name] = 1;
      limbs.add(byLimb, name, 0, 1, 0.05).name(labelOf(name));
    }
    for (const slider of limbs.controllers) slider.show(names.includes(slider.property));
    apply(dummy);
  });
}
