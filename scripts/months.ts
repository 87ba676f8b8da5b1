// npm run months: three months of one server, with the built program on a Discord as slow and strict as the real one.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openHarness } from '../src/sandbox/harness.ts';
import { type Hosted, liveThreeMonths, MONTHS_BEGIN } from './lib/months.ts';
import { builtBot } from './lib/processes.ts';
import { sql } from './lib/sql.ts';

const LOOK_GAP = 50;

const folder = mkdtempSync(join(tmpdir(), 'guess-bot-months-'));
const databaseUrl = `sqlite://${folder}/guess.sqlite`;
let requests = 0;
const refused: string[] = [];
const harness = await openHarness({
  realistic: true,
  async intercept({ method, path }, proceed) {
    requests += 1;
    try {
      return await proceed();
    } catch (error) {
      refused.push(`${method} ${path}: ${error}`);
      throw error;
    }
  },
});
const { discord, clock } = harness;
clock.set(MONTHS_BEGIN);
const env = { DATABASE_URL: databaseUrl, TYPED_GUESSES: 'true' };
const program = builtBot(harness, { folder, env, movesClock: true });

const hosted: Hosted = {
  ...harness,
  databaseUrl,
  start: program.start,
  stop: () => program.stop('SIGKILL'),
  setClock(moment) {
    clock.set(moment);
    return program.syncClock();
  },
  async idle() {
    const due = `SELECT key FROM keyv WHERE key GLOB 'job:*' AND json_extract(value, '$.value.dueAt') <=`;
    while ((await sql(databaseUrl, `${due} ${clock.now()}`)).length > 0) await sleep(LOOK_GAP);
  },
  /** At the worst moment: Discord has taken the post, and the bot has not yet heard so. */
  async interruptAt(moment) {
    await Promise.all([once(discord.state.events, 'posted'), hosted.setClock(moment)]);
    await hosted.stop();
    await hosted.start();
  },
};

try {
  await hosted.start();
  const count = await liveThreeMonths(hosted, { daysToPlay: 1, eventsToInterrupt: 5 });
  console.log('Each was announced once, and every role was on the right people:');
  console.table(count);
  console.log(
    `Of ${requests} requests, Discord refused ${refused.length}, and gave ${discord.state.rateLimited} answers of 429.`,
  );
  for (const refusal of refused) console.log(`  ${refusal}`);
  if (refused.length + discord.state.invalidRequests > 0) process.exitCode = 1;
} finally {
  await hosted.stop();
  await discord.close();
  rmSync(folder, { recursive: true });
}
