import { copyFile } from 'node:fs/promises';
import { defineConfig } from 'tsup';

export default defineConfig({
  entry: ['bin/guess-bot.ts'],
  format: 'esm',
  target: 'node20',
  clean: true,
  // Bundled, so that only the few parts in use are loaded: the whole of it costs each start time and memory.
  noExternal: ['zod'],
  onSuccess: () => copyFile('node_modules/zod/LICENSE', 'dist/LICENSE.zod'),
});
