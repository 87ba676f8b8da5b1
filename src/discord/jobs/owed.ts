import { type Client, Events, type Guild } from 'discord.js';
import { changeJob } from '../../engine/jobs.ts';
import type { Scope, Services } from '../../engine/services.ts';
import { DAY, MINUTE, SECOND } from '../../rules/time.ts';
import type { Job, WaitingCause } from '../../store/jobs.ts';
import type { Inbox } from '../interactions/inbox.ts';

// A result, a role or a log line that Discord refuses is owed, and is tried again.

export const OWED_FOR = 7 * DAY;
const SHORTEST_WAIT = 15 * SECOND;
const LONGEST_WAIT = 30 * MINUTE;
/** All servers' retries take turns this far apart: 400 in ten minutes, where 10,000 refusals get the host banned. */
const TURN_GAP = 1.5 * SECOND;
const TURNS_AT_ONCE = 20;

/** Tries to deliver something. Returns why it is still owed, or null. */
type Attempt = () => Promise<WaitingCause | null>;

export function createRetries(services: Services, client: Client, take: Inbox['take']) {
  const { now, store } = services;
  const waitingServers = new Set<string>();
  let lastTurnAt = 0;
  let lineEndsAt = 0;

  function takeTurn(): boolean {
    // A turn in the future means that the clock has stepped back.
    if (lastTurnAt > now()) lastTurnAt = lineEndsAt = 0;
    const at = Math.max(lastTurnAt, now() - TURNS_AT_ONCE * TURN_GAP) + TURN_GAP;
    if (at <= now()) lastTurnAt = at;
    return at <= now();
  }

  /** A change of permissions may have put things right, so the server's waiting jobs run now. */
  function wake({ id: place }: Guild): void {
    if (!waitingServers.delete(place)) return;
    take(async () => {
      for (const job of await store.waitingJobsIn(place))
        await changeJob({ services, place }, job, { dueAt: now() });
    });
  }

  client
    .on(Events.ChannelUpdate, (channel) => 'guild' in channel && wake(channel.guild))
    .on(Events.GuildRoleUpdate, ({ guild }) => wake(guild))
    .on(Events.GuildMemberUpdate, ({ guild }) => wake(guild));

  /** Makes an attempt, and keeps the job if it is refused. Returns false once it has been refused for the whole period. */
  return async function untilDelivered(scope: Scope, job: Job, attempt: Attempt, period = OWED_FOR) {
    if (job.waiting && !takeTurn()) {
      lineEndsAt = Math.min(Math.max(lineEndsAt, now()) + TURN_GAP, now() + LONGEST_WAIT);
      await changeJob(scope, job, { dueAt: lineEndsAt }, job);
      return true;
    }
    const cause = await attempt();
    if (cause === null) return true;
    const since = job.waiting?.since ?? now();
    if (now() - since >= period) return false;
    const wait = Math.min(Math.max((now() - since) / 2, SHORTEST_WAIT), LONGEST_WAIT);
    waitingServers.add(scope.place);
    await changeJob(scope, job, { dueAt: now() + Math.ceil(wait), waiting: { since, cause } }, job);
    return true;
  };
}

export type UntilDelivered = ReturnType<typeof createRetries>;
