import type { VrmMeta } from '../../../core/index.js';
import type { VrmFile } from './vrm-file.js';

const OLD_PERMISSIONS = new Map<string | undefined, VrmMeta['avatarPermission']>([
  ['ExplicitlyLicensedPerson', 'onlySeparatelyLicensedPerson'],
  ['Everyone', 'everyone'],
]);

/** What is missing or misspelt counts as the least that the specification allows. */
export function readMeta({ old, current, source }: VrmFile): VrmMeta {
  const meta = (old ?? current)?.meta ?? {};
  const text = (name: string): string | undefined => source.text(meta[name]);
  const texts = (name: string): string[] => [meta[name]].flat().flatMap((value) => source.text(value) ?? []);
  const flag = (name: string): boolean => (meta[name] as unknown) === true;
  const choice = <Choice extends string>(name: string, ...choices: Choice[]): Choice =>
    choices.find((known) => known === text(name)) ?? choices[0];
  const shared = {
    version: text('version'),
    contactInformation: text('contactInformation'),
    otherLicenseUrl: text('otherLicenseUrl'),
  };
  if (old) {
    // These are the file's own spellings.
    return {
      ...shared,
      name: text('title'),
      authors: texts('author'),
      references: texts('reference'),
      licenseName: text('licenseName'),
      otherPermissionUrl: text('otherPermissionUrl'),
      avatarPermission: OLD_PERMISSIONS.get(text('allowedUserName')) ?? 'onlyAuthor',
      commercialUsage: text('commercialUssageName') === 'Allow' ? 'personalProfit' : 'personalNonProfit',
      allowExcessivelyViolentUsage: text('violentUssageName') === 'Allow',
      allowExcessivelySexualUsage: text('sexualUssageName') === 'Allow',
    };
  }
  return {
    ...shared,
    name: text('name'),
    authors: texts('authors'),
    references: texts('references'),
    copyrightInformation: text('copyrightInformation'),
    thirdPartyLicenses: text('thirdPartyLicenses'),
    licenseUrl: text('licenseUrl'),
    avatarPermission: choice('avatarPermission', 'onlyAuthor', 'onlySeparatelyLicensedPerson', 'everyone'),
    commercialUsage: choice('commercialUsage', 'personalNonProfit', 'personalProfit', 'corporation'),
    allowExcessivelyViolentUsage: flag('allowExcessivelyViolentUsage'),
    allowExcessivelySexualUsage: flag('allowExcessivelySexualUsage'),
    allowPoliticalOrReligiousUsage: flag('allowPoliticalOrReligiousUsage'),
    allowAntisocialOrHateUsage: flag('allowAntisocialOrHateUsage'),
    allowRedistribution: flag('allowRedistribution'),
    creditNotation: choice('creditNotation', 'required', 'unnecessary'),
    modification: choice(
      'modification',
      'prohibited',
      'allowModification',
      'allowModificationRedistribution',
    ),
  };
}
