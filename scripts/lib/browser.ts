import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { BUILT_PROGRAM, runNode } from './processes.ts';

export const CHROMIUM =
  process.env.CHROMIUM ??
  process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);

export function launchChromium() {
  if (!CHROMIUM) throw new Error('Chromium is needed: put it on the PATH, or its path in CHROMIUM.');
  return chromium.launch({ executablePath: CHROMIUM });
}

/** Starts the browser's sandbox as a process of its own, and gives it with its address. */
export async function startDemo(folder: string, port = '0', program = BUILT_PROGRAM) {
  const running = runNode([program, 'sandbox', '--web', '--port', port], folder, { TMPDIR: folder });
  await running.printed('Ctrl-C');
  return { ...running, address: /http:\S+/.exec(running.output())?.[0] ?? '' };
}
