import { existsSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const project = (name: string, folders: string[], globalSetup: string[], databases: string[], env = {}) => ({
  extends: true as const,
  test: {
    name,
    include: folders.map((folder) => `test/${folder}/**/*.test.ts`),
    globalSetup: globalSetup.map((file) => `test/support/${file}.ts`),
    provide: { databases },
    env,
  },
});

const QUICK = ['rules', 'views', 'cli', 'chat', 'store', 'sandbox', 'built'];
const BOTH = ['sqlite', 'postgres'];
/** Syncing every move to a disk is a sixth of the quick tests' time, so on Linux their files are in memory. */
const IN_MEMORY = existsSync('/dev/shm') ? { TMPDIR: '/dev/shm' } : {};

// `npm test` passes `--mode quick`, which leaves out the slow project and PostgreSQL.
export default defineConfig(({ mode }) => ({
  test: {
    projects:
      mode === 'quick'
        ? [project('quick', QUICK, ['build'], ['sqlite'], IN_MEMORY)]
        : [
            project('quick', QUICK, ['start-postgres', 'build'], BOTH),
            project('slow', ['process', 'slow'], ['start-postgres', 'build'], BOTH),
          ],
    testTimeout: 150_000,
    chaiConfig: { truncateThreshold: 1000 },
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    // Tests often wait for the disk, processes and deadlines, but each further worker has to load discord.js again.
    maxWorkers: 3,
    // Most of what a test makes dies with it, so a larger young heap saves collections.
    execArgv: ['--min-semi-space-size=32'],
    isolate: false,
    // A connection that waits for SQLite's lock holds one of these threads, and several tests do so at once.
    env: { UV_THREADPOOL_SIZE: '8' },
  },
}));
