import { rmSync } from 'node:fs';
import { MOST_ACTIVE } from '../src/engine/active-ids.ts';
import { openArena, scratchFolder } from './arena.ts';
import { type Finding, median, ms, timed, upTo } from './measure.ts';
import { seed } from './scale.ts';

const PLAYERS = 100_000;
const BLOCKED = 1000;

/** Opens the panel of a large server that has as much running as it may. */
export async function panel(): Promise<Finding[]> {
  const folder = scratchFolder();
  const databaseUrl = `sqlite://${folder}/panel.sqlite`;
  await seed(databaseUrl, PLAYERS, 1, BLOCKED);
  const arena = await openArena('guess-bot', 1, { databaseUrl });
  const admin = arena.newAdmin(arena.newChannel(0));
  const commands = [
    ...upTo(MOST_ACTIVE.gameChannels).map(() => '/guess-admin channel open'),
    ...upTo(MOST_ACTIVE.schedules).map(() => '/tournament schedule when:"in 3 days" repeat:weekly'),
    ...upTo(MOST_ACTIVE.tournaments).map(() => '/giveaway reward:cake'),
    '/guess-admin season start',
  ];
  for (const command of commands) await arena.command({ ...admin, channel: arena.newChannel(0) }, command);
  const times = [];
  while (times.length < 30) times.push(await timed(() => arena.command(admin, '/guess-admin panel')));
  await arena.close();
  rmSync(folder, { recursive: true });
  return [
    {
      measure: 'The panel, with 100,000 players, 1,000 blocked and 72 things running',
      result: `${ms(median(times))} (the slowest: ${ms(Math.max(...times))})`,
      target: 'under 100 ms',
      met: median(times) < 100,
    },
  ];
}
