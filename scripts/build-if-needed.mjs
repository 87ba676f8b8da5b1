// Plain JavaScript, so that a built copy starts even without its development dependencies.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

const builtAt = changedAt('dist/guess-bot.js');
const hasSource = existsSync('tsup.config.ts');
const isStale = () =>
  ['package.json', 'tsup.config.ts', ...['bin', 'commands', 'src'].flatMap(filesIn)].some(
    (source) => changedAt(source) > builtAt,
  );

if (hasSource && existsSync('node_modules/tsup')) {
  // What is packed is always built afresh, since a file's time is only a hint.
  if (process.env.npm_lifecycle_event === 'prepare' || isStale())
    await (await import('tsup')).build({ silent: true });
} else if (builtAt === 0) {
  // npm installs no build tools for a global install, from a folder or from a git URL.
  const advice =
    process.env.npm_config_global === 'true'
      ? 'in a clone, run `npm ci && npm pack`, and then `npm install -g ./guess-bot-*.tgz`'
      : 'run `npm ci --include=dev`, or upload the folder `dist` from a computer where that was run';
  console.error(`guess-bot has to be built, and its build tools are not installed: ${advice}.`);
  process.exit(1);
} else if (hasSource && isStale()) {
  // An upload gives files new times in any order, so this may mean nothing.
  console.error(
    'The build in dist is used as it is, though the source looks newer. `npm ci --include=dev` builds it again.',
  );
}
