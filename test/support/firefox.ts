import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from './find-program.js';

export const firefox = process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox');

/** It draws in software, and reaches nothing but the page. */
const PREFERENCES = {
  'webgl.force-enabled': true,
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
};

async function stop(child: ChildProcess) {
  if (child.kill()) await once(child, 'exit');
}

/** Opens a page in a stock Firefox, which Playwright cannot drive. Returns what closes it. */
export async function openInFirefox(url: string) {
  const profile = mkdtempSync(join(tmpdir(), 'surefoot-firefox-'));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));

  // On Linux it has no WebGL without a display.
  const xvfb = findProgram('Xvfb');
  const screen = xvfb && spawn(xvfb, ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '640x480x24']);
  const env = { ...process.env };
  if (screen) env.DISPLAY = `:${parseInt((await once(screen.stdout, 'data'))[0])}`;
  const browser = spawn(firefox!, ['--no-remote', '--profile', profile, url], { env, stdio: 'ignore' });
  return async () => {
    await stop(browser);
    if (screen) await stop(screen);
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
}
