import { setTimeout as sleep } from 'node:timers/promises';
import { createDatabase, delayed, startPostgres } from '../scripts/lib/postgres.ts';
import { HOUR, MINUTE, SECOND } from '../src/rules/time.ts';
import { openArena } from './arena.ts';
import { type Finding, ms, timed } from './measure.ts';

const MOST_STATEMENTS = 10;
const MOST_SECONDS = 0.15;

/** A minute of a bot in one server where nobody plays, on PostgreSQL, once it has settled after its start. */
export async function idle(): Promise<Finding[]> {
  if (!process.env.POSTGRES_BIN) return [];
  const postgres = await startPostgres(process.env.POSTGRES_BIN);
  const proxy = await delayed(await createDatabase(postgres.url), 0);
  const arena = await openArena('guess-bot', 1, { databaseUrl: proxy.url, movesClock: true });
  await arena.command(arena.newAdmin(arena.newChannel(0)), '/giveaway Cake duration:1h');
  await sleep(MINUTE);
  const before = { statements: proxy.countStatements(), seconds: arena.processorSeconds() };
  await sleep(MINUTE);
  const statements = proxy.countStatements() - before.statements;
  const seconds = arena.processorSeconds() - before.seconds;
  const late = await timed(
    () => new Promise((posted) => arena.events.once('posted', posted) && arena.skip(HOUR)),
  );
  await arena.close();
  proxy.close();
  await postgres.remove();
  return [
    {
      measure: 'Statements in an idle minute, on PostgreSQL',
      result: `${statements}`,
      target: `at most ${MOST_STATEMENTS}`,
      met: statements <= MOST_STATEMENTS,
    },
    {
      measure: 'Processor time in that minute',
      result: `${seconds.toFixed(2)} s`,
      target: `at most ${MOST_SECONDS} s`,
      met: seconds <= MOST_SECONDS,
    },
    {
      measure: "From a jump of the clock to a giveaway's result",
      result: ms(late),
      target: 'within a second',
      met: late <= SECOND,
    },
  ];
}
