import { copyFile, cp, writeFile } from 'node:fs/promises';
import { build, defineConfig } from 'tsup';
import manifest from './package.json' with { type: 'json' };

const BUNDLED = [
  // Only the few parts in use are then loaded: the whole of it costs each start time and memory.
  'zod',
  // As a dependency it would bring the sqlite3 that has to be compiled, since the override in package.json
  // does not reach people who install this package. Bundled, it imports ours.
  '@keyv/sqlite',
];

/** What the sandbox's page is made of. The bot itself loads none of it. */
const IN_PAGE = ['preact', 'discord-markdown-parser', '@github/combobox-nav', '@fontsource-variable/inter'];

async function buildPage(): Promise<void> {
  const page = 'src/sandbox/page';
  await build({
    config: false,
    entry: [`${page}/app.tsx`, `${page}/style.css`],
    tsconfig: `${page}/tsconfig.json`,
    outDir: 'dist/page',
    outExtension: () => ({ js: '.js' }),
    format: 'iife',
    platform: 'browser',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    loader: { '.woff2': 'file' },
    minify: true,
    silent: true,
  });
  await copyFile(`${page}/index.html`, 'dist/page/index.html');
}

export default defineConfig({
  entry: ['bin/guess-bot.ts'],
  format: 'esm',
  target: 'node20',
  clean: true,
  noExternal: BUNDLED,
  async onSuccess() {
    // The translations are read when they are needed, from beside the program.
    await cp('src/views/locales', 'dist/locales', {
      recursive: true,
      filter: (path) => !path.endsWith('.ts'),
    });
    // With these, the folder can be uploaded by itself, and a plain `npm install` there installs no development package.
    const { name, version, type, engines, dependencies } = manifest;
    const scripts = { start: 'node guess-bot.js' };
    await writeFile(
      'dist/package.json',
      JSON.stringify({ name, version, type, engines, main: 'guess-bot.js', scripts, dependencies }, null, 2),
    );
    await copyFile('package-lock.json', 'dist/package-lock.json');
    await buildPage();
    for (const name of [...BUNDLED, ...IN_PAGE]) {
      await copyFile(
        `node_modules/${name}/LICENSE`,
        `dist/LICENSE.${name.replace('@', '').replace('/', '-')}`,
      );
    }
  },
});
