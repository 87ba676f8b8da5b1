// Plain JavaScript, so that a built checkout starts even without its development dependencies.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

const sources = ['package.json', 'tsup.config.ts', ...['bin', 'commands', 'src'].flatMap(filesIn)];
const builtAt = changedAt('dist/guess-bot.js');

if (sources.some((source) => changedAt(source) > builtAt))
  await (await import('tsup')).build({ silent: true });
