// npm run crash [-- KILLS]: kills the built program under load, on SQLite and, given POSTGRES_BIN, on PostgreSQL.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crashUnderLoad } from './lib/crash.ts';
import { startPostgres } from './lib/postgres.ts';

const kills = Number(process.argv[2] ?? 100);

async function check(name: string, url: string): Promise<void> {
  const { announced, problems } = await crashUnderLoad(url, { kills, players: 200 });
  const moves = Object.entries(announced).map(([kind, count]) => `${kind} ${count}`);
  console.log(`${name}: ${kills} kills, ${problems.length} problems. Moves announced: ${moves.join(', ')}.`);
  for (const problem of problems) console.log(`  ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
}

const folder = mkdtempSync(join(tmpdir(), 'guess-bot-crash-'));
await check('SQLite', `sqlite://${folder}/guess.sqlite`).finally(() => rmSync(folder, { recursive: true }));

if (process.env.POSTGRES_BIN) {
  const postgres = await startPostgres(process.env.POSTGRES_BIN);
  await check('PostgreSQL', postgres.url).finally(postgres.remove);
} else console.log('PostgreSQL: skipped, as POSTGRES_BIN is not set');
