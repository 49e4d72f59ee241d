import type { Vrm } from '../index.js';
import type { ClipReport, Report } from './report.js';

const FINGER = /Thumb|Index|Middle|Ring|Little/;

/** Names come from the file, and must not steer the terminal. */
export const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, '?');

function table(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd(),
  );
}

function boneRows(humanoid: Record<string, string>): string[][] {
  const bones = Object.keys(humanoid).filter((bone) => !FINGER.test(bone));
  const fingers = Object.keys(humanoid).length - bones.length;
  const rows = [...new Set(bones.map((bone) => bone.replace(/^(left|right)/, '')))].map((part) =>
    part in humanoid
      ? [part, humanoid[part], '']
      : [`left/right${part}`, humanoid[`left${part}`] ?? '-', humanoid[`right${part}`] ?? '-'],
  );
  return fingers > 0 ? [...rows, ['fingers', `${fingers} joints`, '']] : rows;
}

function vrmRows({ meta, expressions, hasGaze, springCount, constraintCount }: Vrm): string[][] {
  const rows = [
    ['Authors', meta.authors.join(', ')],
    ['Licence', [meta.licenseName, meta.licenseUrl, meta.otherLicenseUrl].filter(Boolean).join(', ')],
    ['Use', `as an avatar: ${meta.avatarPermission}; commercial: ${meta.commercialUsage}`],
    ['Expressions', expressions.join(', ')],
    ['Moves', `${springCount} spring bones, ${constraintCount} constraints, ${hasGaze ? 'a' : 'no'} gaze`],
  ];
  return rows.map(([name, value]) => [name, value.replaceAll('\n', ' ') || 'none']);
}

function clipRow(clip: ClipReport): string[] {
  const rise = clip.travel[1];
  const notes = [
    clip.loops && 'loops',
    clip.retargeted && 'retargeted',
    clip.trimmed !== 0 && `${clip.trimmed.toFixed(3)} s trimmed`,
  ];
  return [
    clip.name,
    `${clip.duration.toFixed(3)} s`,
    clip.joint ? `${clip.source} (${clip.joint})` : clip.source,
    `${clip.distance.toFixed(3)} m${rise === 0 ? '' : `, ${Math.abs(rise).toFixed(2)} ${rise > 0 ? 'up' : 'down'}`}`,
    `${Math.round(clip.turnDegrees) + 0}°`,
    `${clip.speed.toFixed(2)} m/s`,
    clip.role ?? '',
    notes.filter(Boolean).join(', '),
  ];
}

export function printReport(report: Report): string {
  const { humanoid, vrm, clips, warnings } = report;
  const lines = [
    `${report.name} (${report.format})`,
    ...table([
      [
        'Size',
        `${report.height.toFixed(2)} m tall, capsule radius ${report.radius.toFixed(2)} m; one unit of the file is ${report.scale} m`,
      ],
      ['Facing', `${report.facing} in the file, with ${report.up} up`],
      ['Floor', `at ${report.floor} in the file`],
      ['Bones', `${report.joints.length} joints, ${humanoid ? 'humanoid' : 'not humanoid'}`],
      ['Feet', report.feet.join(', ') || 'none'],
    ]),
    ...(humanoid ? ['', 'Humanoid', ...table(boneRows(humanoid))] : []),
    ...(vrm ? ['', `VRM ${vrm.version === 0 ? '0.x' : '1.0'}`, ...table(vrmRows(vrm))] : []),
    '',
    ...(clips.length > 0
      ? [
          'Clips',
          ...table([
            ['Name', 'Length', 'Motion from', 'Travel', 'Turn', 'Speed', 'Role', ''],
            ...clips.map(clipRow),
          ]),
        ]
      : ['No clips']),
    '',
    ...(warnings.length > 0 ? ['Warnings', ...warnings.map((warning) => `  ${warning}`)] : ['No warnings']),
  ];
  return printable(lines.join('\n'));
}
