import { defineConfig } from 'tsup';

export default defineConfig({
  entry: ['bin/guess-bot.ts'],
  format: 'esm',
  target: 'node20',
  clean: true,
});
