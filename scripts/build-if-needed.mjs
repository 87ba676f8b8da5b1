// Plain JavaScript, so that a built checkout starts even without its development dependencies.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

const code = ['bin', 'commands', 'src'].flatMap(filesIn);
const sources = ['package.json', 'tsup.config.ts', ...code];
const builtAt = changedAt('dist/guess-bot.js');

if (sources.some((source) => changedAt(source) > builtAt)) {
  const { build } = await import('tsup');
  await build({ silent: true });
}
