/** Throws unless `owner` has these members, which its package does not promise and a later version may drop. */
export function checkMembers(packageName: string, owner: object | undefined, names: readonly string[]): void {
  const missing = names.find((name) => !owner || !(name in owner));
  if (missing === undefined) return;
  throw new Error(
    `This version of ${packageName} has no "${missing}", which surefoot relies on. ` +
      "Install a version from surefoot's peerDependencies, or upgrade surefoot.",
  );
}
