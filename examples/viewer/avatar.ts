import type { Character, VrmMeta } from 'surefoot';
import type { Camera } from 'three';
import { byId, setText } from '../shared/dom.js';

function describeLicence(meta: VrmMeta): string {
  const { name = 'Untitled', authors, licenseName, licenseUrl, otherLicenseUrl } = meta;
  const terms = [`as an avatar: ${meta.avatarPermission}`, `commercial use: ${meta.commercialUsage}`];
  const credit = `${name}, by ${authors.join(', ') || 'an unnamed author'}`;
  return [credit, ...terms, licenseName, licenseUrl, otherLicenseUrl].filter(Boolean).join(' · ');
}

/** Shows a VRM's licence and a slider for each of its expressions, and has its eyes follow the camera. */
export function showAvatar({ character: { vrm }, avatar }: Character, camera: Camera): void {
  byId('avatar').hidden = !vrm || !avatar;
  if (!vrm || !avatar) return;
  avatar.gazeTarget = camera;
  setText('licence', describeLicence(vrm.meta));
  const rows = vrm.expressions.map((name) => {
    const slider = Object.assign(document.createElement('input'), {
      type: 'range',
      max: 1,
      step: 0.01,
      value: 0,
    });
    slider.oninput = () => avatar.setExpression(name, slider.valueAsNumber);
    const label = document.createElement('label');
    label.append(name, slider);
    return label;
  });
  byId('expressions').replaceChildren(...rows);
}
