/** Who made an avatar, and what they allow, by the names of VRM 1.0. Nothing enforces it: that is for your game. */
export interface VrmMeta {
  /** The avatar's. */
  readonly name?: string;
  /** The avatar's own, not the format's. */
  readonly version?: string;
  /** Who made it. */
  readonly authors: readonly string[];
  /** How to reach them. */
  readonly contactInformation?: string;
  /** The works that it is based on. */
  readonly references: readonly string[];
  /** VRM 1.0 only. */
  readonly copyrightInformation?: string;
  /** The notices of what it includes. VRM 1.0 only. */
  readonly thirdPartyLicenses?: string;
  /** The licence that the other members fill in. VRM 1.0 only. */
  readonly licenseUrl?: string;
  /** Such as `CC_BY` or `Redistribution_Prohibited`. VRM 0.x only. */
  readonly licenseName?: string;
  /** Any further terms. */
  readonly otherLicenseUrl?: string;
  /** Any further terms of performing as it. VRM 0.x only. */
  readonly otherPermissionUrl?: string;
  /** Who may perform as it. */
  readonly avatarPermission: 'onlyAuthor' | 'onlySeparatelyLicensedPerson' | 'everyone';
  /** Who may use it for profit. VRM 0.x does not say who, so its "Allow" is `personalProfit`. */
  readonly commercialUsage: 'personalNonProfit' | 'personalProfit' | 'corporation';
  /** False unless the file says so. */
  readonly allowExcessivelyViolentUsage: boolean;
  /** False unless the file says so. */
  readonly allowExcessivelySexualUsage: boolean;
  /** VRM 1.0 only. */
  readonly allowPoliticalOrReligiousUsage?: boolean;
  /** VRM 1.0 only. */
  readonly allowAntisocialOrHateUsage?: boolean;
  /** VRM 1.0 only. For 0.x, see `licenseName`. */
  readonly allowRedistribution?: boolean;
  /** VRM 1.0 only. For 0.x, see `licenseName`. */
  readonly creditNotation?: 'required' | 'unnecessary';
  /** VRM 1.0 only. For 0.x, see `licenseName`. */
  readonly modification?: 'prohibited' | 'allowModification' | 'allowModificationRedistribution';
}

/** What a VRM file has beside its body. */
export interface Vrm {
  /** Of the format: 0 for 0.x, and 1 for 1.0. */
  readonly version: 0 | 1;
  /** Its authors and its licence. */
  readonly meta: VrmMeta;
  /** The names of its expressions. The standard ones of 0.x have their names of 1.0, so `joy` is `happy`. */
  readonly expressions: readonly string[];
  /** Whether it has eye bones or expressions to show a gaze with. */
  readonly hasGaze: boolean;
  /** How many of its bones swing. */
  readonly springCount: number;
  /** How many of its nodes are constrained. */
  readonly constraintCount: number;
}
