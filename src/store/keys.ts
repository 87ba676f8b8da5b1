import { nameOf, type Task } from './jobs.ts';
import type { Kind } from './records.ts';

/**
 * `kind:place[:what][@user]`. A place is a server's id or `dm`. Keys sort by kind and place, so a server's
 * records are a few ranges, and whatever follows `@` is indexed, so a person's records can be found.
 */
export type Key<K extends Kind = Kind> = `${K}:${string}`;

export const DIRECT = 'dm';

/** Keys keep their first names: `seat` is a session, `agenda` the active ids, `bar` a limit. See `records.ts` for each. */
export const keys = {
  session: (place: string, user: string): Key<'seat'> => `seat:${place}@${user}`,
  past: (place: string, user: string): Key<'past'> => `past:${place}@${user}`,
  player: (place: string, user: string): Key<'player'> => `player:${place}@${user}`,
  server: (place: string): Key<'server'> => `server:${place}:`,
  activeIds: (place: string): Key<'agenda'> => `agenda:${place}:`,
  channel: (place: string, channel: string): Key<'channel'> => `channel:${place}:${channel}`,
  latest: (place: string, channel: string): Key<'latest'> => `latest:${place}:${channel}`,
  cards: (place: string, id: string): Key<'cards'> => `cards:${place}:${id}`,
  ban: (place: string, id: string, user: string): Key<'ban'> => `ban:${place}:${id}@${user}`,
  tournament: (place: string, id: string): Key<'tournament'> => `tournament:${place}:${id}`,
  schedule: (place: string, id: string): Key<'schedule'> => `schedule:${place}:${id}`,
  season: (place: string): Key<'season'> => `season:${place}:`,
  dailyPost: (place: string): Key<'daily'> => `daily:${place}:`,
  tally: (place: string): Key<'tally'> => `tally:${place}:`,
  entrant: (place: string, id: string, user: string): Key<'entrant'> => `entrant:${place}:${id}@${user}`,
  duel: (place: string, id: string): Key<'duel'> => `duel:${place}:${id}`,
  limit: (place: string, event: string, user: string): Key<'bar'> => `bar:${place}:${event}@${user}`,
  job: (place: string, task: Task): Key<'job'> => `job:${place}:${nameOf(task)}`,
  line: (place: string, order: number): Key<'line'> => `line:${place}:${order}`,
  /** One for each process, by its first shard. */
  uptime: (shard: number): Key<'uptime'> => `uptime:bot:${shard}`,
  meta: 'meta:bot' as Key<'meta'>,
};

/** What the keys of one kind in one place begin with. `what` narrows it to one tournament. */
export function prefixOf<K extends Kind>(kind: K, place: string, what?: string): Key<K> {
  if (what) return `${kind}:${place}:${what}@`;
  return `${kind}:${place}${kind === 'seat' || kind === 'past' || kind === 'player' ? '@' : ':'}`;
}

export const kindOf = <K extends Kind>(key: Key<K>): K => key.slice(0, key.indexOf(':')) as K;

export const isKind = <K extends Kind>(key: Key, kind: K): key is Key & Key<K> => key.startsWith(`${kind}:`);

export type KeyParts = Record<'place' | 'what' | 'user', string>;

export function partsOf(key: Key): KeyParts {
  const [path = '', user = ''] = key.split('@');
  const [, place = '', what = ''] = path.split(':');
  return { place, what, user };
}
