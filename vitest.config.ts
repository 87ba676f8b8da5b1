import { defineConfig } from 'vitest/config';

const project = (name: string, folders: string[], setUp: string[]) => ({
  extends: true as const,
  test: {
    name,
    include: folders.map((folder) => `test/${folder}/**/*.test.ts`),
    globalSetup: setUp.map((file) => `test/support/${file}.ts`),
  },
});

export default defineConfig({
  test: {
    projects: [
      project('unit', ['rules', 'views', 'cli'], []),
      project('chat', ['chat', 'store', 'sandbox'], ['start-postgres', 'build']),
      project('process', ['process'], ['start-postgres', 'build']),
    ],
    testTimeout: 150_000,
    chaiConfig: { truncateThreshold: 1000 },
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    // Tests often wait for processes and deadlines, but each further worker has to load discord.js again.
    maxWorkers: 3,
    isolate: false,
    // A connection that waits for SQLite's lock holds one of these threads, and several tests do so at once.
    env: { UV_THREADPOOL_SIZE: '8' },
  },
});
