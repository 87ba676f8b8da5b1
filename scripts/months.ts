// npm run months: three months of one server, with the built program on a Discord as slow and strict as the real one.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startLoopback } from '../src/sandbox/loopback/index.ts';
import { type Hosted, liveThreeMonths, MONTHS_BEGIN } from './lib/months.ts';
import { BUILT_PROGRAM, MOVABLE_CLOCK, type Running, runNode } from './lib/processes.ts';
import { sql } from './lib/sql.ts';

const LOOK_GAP = 50;

const folder = mkdtempSync(join(tmpdir(), 'guess-bot-months-'));
const databaseUrl = `sqlite://${folder}/guess.sqlite`;
let shift = MONTHS_BEGIN - Date.now();
const now = (): number => Date.now() + shift;
let requests = 0;
const refused: string[] = [];
const discord = await startLoopback({
  now,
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
let program: Running | null = null;

const hosted: Hosted = {
  discord,
  databaseUrl,
  async start() {
    program = runNode(['--import', MOVABLE_CLOCK, BUILT_PROGRAM], folder, {
      DISCORD_TOKEN: discord.state.token,
      DISCORD_API_URL: discord.apiUrl,
      DATABASE_URL: databaseUrl,
      TYPED_GUESSES: 'true',
      CLOCK_SHIFT: `${shift}`,
    });
    await program.printed('is ready');
  },
  async stop() {
    await program?.stop('SIGKILL');
    program = null;
  },
  async setClock(moment) {
    shift = moment - Date.now();
    program?.child.stdin.write(`${shift}\n`);
    await program?.printed(`clock at ${shift}.`);
  },
  async idle() {
    const due = `SELECT key FROM keyv WHERE key GLOB 'job:*' AND json_extract(value, '$.value.dueAt') <=`;
    while ((await sql(databaseUrl, `${due} ${now()}`)).length > 0) await sleep(LOOK_GAP);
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
