// Plain JavaScript, so that a built checkout starts even without its development dependencies.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

const code = ['bin', 'commands', 'src'].flatMap(filesIn);
const sources = ['package.json', 'tsup.config.ts', ...code];
const builtAt = changedAt('dist/guess-bot.js');
const isStale = sources.some((source) => changedAt(source) > builtAt);
const canBuild = existsSync('node_modules/tsup');

// npm installs no build tools for a global install, from a folder or from a git URL.
const advice =
  process.env.npm_config_global === 'true'
    ? 'in a clone, run `npm ci && npm pack`, and then `npm install -g ./guess-bot-*.tgz`'
    : 'run `npm ci --include=dev`, after which `npm prune --omit=dev` may remove them again';

if (isStale && !canBuild) {
  console.error(`guess-bot has to be built, and its build tools are not installed: ${advice}.`);
  process.exit(1);
}
// What is packed is always built afresh, since a file's time is only a hint.
if (canBuild && (isStale || process.env.npm_lifecycle_event === 'prepare')) {
  const { build } = await import('tsup');
  await build({ silent: true });
}
