import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR, MINUTE, SECOND } from '../src/rules/time.ts';
import { ApiError, type Channel } from '../src/sandbox/loopback/model.ts';
import { openArena } from './arena.ts';
import { type Finding, growth, inParallel, median, timed, upTo } from './measure.ts';

const SERVERS = 1000;
const WATCHED_FOR = 40 * MINUTE;
const STEP = 10 * SECOND;
const MOST_REFUSED = 500;
const HINTS = 40;

/** Each of 1,000 servers is owed a giveaway's result, which Discord refuses though the bot's cache allows it. */
export async function owed(): Promise<Finding[]> {
  const arena = await openArena('guess-bot', SERVERS + 1, { movesClock: true });
  const channels = upTo(SERVERS).map(arena.newChannel);
  await inParallel(SERVERS, 50, (index) =>
    arena.command(arena.newAdmin(channels[index] as Channel), '/giveaway Cake duration:1h'),
  );
  const bystander = arena.newPlayer(arena.newChannel(SERVERS));
  await arena.command(bystander, '/guess start max:1000000000 lives:0');
  let guess = 0;
  const hint = (): Promise<number> => timed(() => arena.guess(bystander, ++guess));
  const before: number[] = [];
  for (const _ of upTo(HINTS)) before.push(await sleep(SECOND / 4).then(hint));

  const tried = new Set<string>();
  const retriedAt: number[] = [];
  arena.interfere(async ({ method, path }, proceed) => {
    if (method !== 'POST' || !path.startsWith('/channels/')) return proceed();
    if (tried.has(path)) retriedAt.push(arena.now());
    tried.add(path);
    throw new ApiError(403, 50013, 'Missing Permissions');
  });
  arena.skip(HOUR);
  // The first tries and edits go at Discord's real rate, so the clock must not be hurried until they are out.
  for (let sent = -1; tried.size < SERVERS || sent < arena.countRequests(); await sleep(SECOND))
    sent = arena.countRequests();
  const during: number[] = [];
  for (let watched = 0; watched < WATCHED_FOR; watched += STEP) {
    arena.skip(STEP);
    await sleep(SECOND / 4);
    during.push(await hint());
  }
  await arena.close();
  const most = Math.max(
    ...retriedAt.map((from) => retriedAt.filter((at) => at >= from && at < from + 10 * MINUTE).length),
  );
  return [
    {
      measure:
        'Refused requests in the worst ten minutes, apart from first tries, with 1,000 servers each owed a result',
      result: `${most}`,
      target: `under ${MOST_REFUSED}`,
      met: most < MOST_REFUSED,
    },
    growth("A bystander's hint meanwhile, against before", [median(before), median(during)], 1.5),
  ];
}
