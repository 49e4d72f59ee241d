import { chromium } from 'playwright-core';
import { findProgram } from './find-program.js';

function findChromium() {
  const found = process.env.CHROMIUM || findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!found) throw new Error('No chromium on PATH. Install it, or set CHROMIUM to the browser to use.');
  return found;
}

/** Starts a headless browser that draws in software, so that it needs no GPU. */
export function launchChromium(args: string[] = []) {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', ...args],
  });
}
