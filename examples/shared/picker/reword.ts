const TWO_HUMANOIDS = 'Only clips between two humanoids can be retargeted.';
const PICK_ANOTHER = 'Choose a “Character” that the clips suit, then tick the file under “Clips from”.';

/** The library's remedies name its options. On a page, the remedy is a control, or a change to the file. */
const REMEDIES: [RegExp, string][] = [
  [/Load it by its path or URL.*/, 'Drop that file too, or pick it with “Open files…”.'],
  [/Put it beside the model, or/, 'Drop that picture too, or'],
  [/, or read it with the "loader" option/, ', and pick it with “Open files…”'],
  [/, or leave it out of "clips"/, ', or untick it under “Clips from”'],
  [/To retarget them, give the joints of .*/, `${TWO_HUMANOIDS} ${PICK_ANOTHER}`],
  [/Give clips that were made for it\./, PICK_ANOTHER],
  [/ If it is one, give the joints of .*/, ''],
  [/set the "height" or "scale" option/, 'export it in metres'],
  [/set the "facing" option/, 'export it facing +Z'],
  [/Unpack it, and load the files in it/, 'Unpack it, and drop the files that are in it'],
  [/Check the address.*/, 'Download or export it again.'],
];

export const reword = (message: string): string =>
  REMEDIES.reduce((text, [remedy, onPage]) => text.replace(remedy, onPage), message);

export const messageOf = (error: unknown): string =>
  reword(error instanceof Error ? error.message : String(error));
