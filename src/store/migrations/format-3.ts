import { createHash } from 'node:crypto';
import type { Entry, Migration } from './migration.ts';

// Format 3 gives a database an id and a Discord application, keeps every feature's messages in one kind of
// record, gives jobs a priority, and separates game channels from tournaments and bans from limits. It adds the
// daily puzzle's clues and post, a season's best days, and the settings for giveaways and the log.

interface OldRole {
  role: string | null;
  grants: { state: string }[];
}

interface OldGame {
  current: { count: number; hunt: { secret: number; salt: string }; clues: number } | null;
  last: { secret: number; salt: string } | null;
  movingRole: OldRole;
  posts: number;
  messageId: string | null;
  oldMessageId: string | null;
}

interface OldSeason {
  endsAt: number | null;
  language: string;
  length: string;
  channel: string;
  movingRole: OldRole;
  posts: number;
  messageId: string | null;
  oldBoard: { channel: string; messageId: string } | null;
}

interface OldServer {
  calendar: { zone: string; pinned: object | null };
}

interface OldSolo {
  daily: object | null;
}

interface OldPlayer {
  daily: object;
  brokeServerStreakOn: number | null;
  rating: { value: number; deviation: number };
  seasons: { even: object; odd: object };
}

interface OldTournament {
  channel: string;
  format: string;
  rounds: number;
  stage: { phase: string; round?: number };
  grants: OldRole['grants'];
  messageId: string | null;
  roundCards: { round: number; messageId: string }[];
}

interface OldJob {
  kind: string;
  dueAt: number;
  user?: string;
  subject?: { kind: string; id: string };
  notice?: { name: string; number: number };
}

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** An old post's number becomes its card's serial, so that a post which is still due finds its card. */
const card = (name: string, channel: string, messageId: string | null, serial = 0) => ({
  name,
  channel,
  messageId,
  serial,
  isNews: true,
});

/** Whoever chose a role no longer has to stay for it to be given. */
const upgradeGrants = (grants: OldRole['grants']): object[] =>
  grants.map((grant) => (grant.state === 'host-gone' ? { ...grant, state: 'refused' } : grant));

const upgradeRole = ({ role, grants }: OldRole): object => ({ role, grants: upgradeGrants(grants) });

function upgradeGame(place: string, id: string, game: OldGame): Entry[] {
  const { current, last, posts, messageId, oldMessageId } = game;
  const hashed = current && createHash('sha256').update(`${current.hunt.secret}:${current.hunt.salt}`);
  const name = hashed ? `${hashed.digest('hex')}.${current.clues}` : `closed.${last?.salt}`;
  const stale = oldMessageId ? [card('', id, oldMessageId)] : [];
  return [
    [
      `channel:${place}:${id}`,
      { ...game, channel: id, found: [], since: 0, movingRole: upgradeRole(game.movingRole) },
    ],
    [`cards:${place}:${id}`, { live: [card(name, id, messageId, posts)], stale, lastSerial: posts }],
  ];
}

function upgradeSeason(place: string, season: OldSeason): Entry[] {
  const { channel, language, posts, messageId, oldBoard } = season;
  const stale = oldBoard ? [card('board', oldBoard.channel, oldBoard.messageId)] : [];
  return [
    [
      `season:${place}:`,
      { ...season, bestDays: season.length === 'week' ? 5 : 20, movingRole: upgradeRole(season.movingRole) },
    ],
    [`cards:${place}:season`, { live: [card('board', channel, messageId, posts)], stale, lastSerial: posts }],
    ...(season.endsAt === null ? [] : dailyPost(place, channel, language)),
  ];
}

/**
 * Creates the daily post that replaces a season's recap. Its first job sets its time, which needs the server's zone.
 */
function dailyPost(place: string, channel: string, language: string): Entry[] {
  const subject = { kind: 'daily', id: 'daily' };
  return [
    [
      `daily:${place}:`,
      { channel, language, time: 9 * HOUR, nextAt: 0, postedOn: 0, activeOn: 0, reminders: [] },
    ],
    [
      `job:${place}:daily-advance`,
      { kind: 'advance', subject, dueAt: 0, priority: 'background', revision: 0 },
    ],
  ];
}

/** With no clues, a daily in progress is finished against the liar. */
const upgradeSolo = (game: OldSolo | null): object | null =>
  game?.daily
    ? { ...game, daily: { ...game.daily, clues: null, openedAt: 0, time: 0, isShared: false } }
    : game;

function upgradeTournament(place: string, id: string, old: OldTournament): Entry[] {
  const { channel, stage, roundCards } = old;
  const inPlay = old.format === 'race' && stage.phase === 'open' ? stage.round : undefined;
  const messageOf = (round: number) => roundCards.find((one) => one.round === round)?.messageId ?? null;
  const roundCard = (round: number) => card(`round-${round}`, channel, messageOf(round), round);
  const live = [card('main', channel, old.messageId), ...(inPlay ? [roundCard(inPlay)] : [])];
  const stale = roundCards.filter(({ round }) => round !== inPlay).map(({ round }) => roundCard(round));
  const upgraded = {
    ...old,
    editors: [],
    isGiveaway: false,
    since: 0,
    roster: [],
    stage: { clockStarted: true, lastMiss: null, ...stage },
    grants: upgradeGrants(old.grants),
  };
  return [
    [`tournament:${place}:${id}`, upgraded],
    [`cards:${place}:${id}`, { live, stale, lastSerial: old.rounds }],
  ];
}

const upgradeServer = (old: OldServer): object => ({
  ...old,
  hasZone: old.calendar.zone !== 'UTC' || old.calendar.pinned !== null,
  log: null,
  accountAge: 7 * DAY,
  memberAge: 0,
  activity: { until: 0, players: 0, before: 0 },
  welcomedFor: 0,
});

/** Points from before the upgrade belong to no day, so they all stay. */
function upgradePlayer(old: OldPlayer): object {
  const { rating, seasons } = old;
  return {
    ...old,
    daily: { ...old.daily, time: 0 },
    rating: { ...rating, proven: Math.max(1, rating.value - Math.round(rating.deviation / 500)) },
    seasons: { even: { ...seasons.even, days: [] }, odd: { ...seasons.odd, days: [] } },
  };
}

/** Having ended the server's streak becomes a limit. The day is the server's, so it runs to the latest midnight anywhere. */
function streakLimit(place: string, user: string, day: number | null): Entry[] {
  const until = day === null ? 0 : (day + 1) * DAY + 12 * HOUR;
  if (until <= Date.now()) return [];
  const job = {
    kind: 'lift-limit',
    event: 'streak',
    user,
    dueAt: until,
    priority: 'background',
    revision: 0,
  };
  return [
    [`bar:${place}:streak@${user}`, { until, times: 1 }],
    [`job:${place}:lift-limit-streak@${user}`, job],
  ];
}

const PRIORITY_OF: Record<string, string> = {
  duel: 'live',
  tournament: 'running',
  channel: 'running',
  schedule: 'opening',
  season: 'result',
};

const CAUSE_OF: Record<string, string> = { remove: 'block', erase: 'forget', reset: 'reset' };

function upgradeJob(key: string, place: string, old: OldJob): Entry {
  const { kind, user, subject, notice } = old;
  const job = { ...old, priority: PRIORITY_OF[subject?.kind ?? ''] ?? 'background' };
  const cause = CAUSE_OF[kind];
  if (cause)
    return [
      `job:${place}:${cause}${user ? `@${user}` : ''}`,
      { ...job, kind: 'remove', cause, user: user ?? null },
    ];
  if (kind === 'award') return [`job:${place}:${subject?.id}-advance`, { ...job, kind: 'advance' }];
  const isCard = notice && (notice.name.endsWith('opened') || subject?.kind === 'channel');
  if (!isCard) return [key, job];
  return [
    `job:${place}:${subject?.id}-post-${notice.number}-card`,
    { ...job, notice: { ...notice, name: 'card' } },
  ];
}

function upgrade([key, record]: Entry): Entry[] {
  const [path = '', user = ''] = key.split('@');
  const [kind, place = '', id = ''] = path.split(':');
  switch (kind) {
    case 'meta':
      // The copy made before the migration already has the id and the application.
      return [[key, { id: null, application: null, ...record, predatesIds: true, backupProblem: null }]];
    case 'seat': {
      const { daily, focus } = record as { daily: OldSolo | null; focus: object[] };
      return [
        [
          key,
          {
            ...record,
            daily: upgradeSolo(daily),
            countedUntil: 0,
            focus: focus.map((game) => ({ ...game, channel: '', at: 0 })),
          },
        ],
      ];
    }
    case 'past':
      return [[key, { games: (record as { games: OldSolo[] }).games.map(upgradeSolo) }]];
    case 'player':
      return [
        [key, upgradePlayer(record as OldPlayer)],
        ...streakLimit(place, user, (record as OldPlayer).brokeServerStreakOn),
      ];
    case 'channel': {
      const { game } = record as { game: OldGame | null };
      return [[`latest:${place}:${id}`, record], ...(game ? upgradeGame(place, id, game) : [])];
    }
    case 'season':
      return upgradeSeason(place, record as OldSeason);
    case 'tournament':
      return upgradeTournament(place, id, record as OldTournament);
    case 'schedule':
      // One whose zone is not the server's counts as named all the same, when the server's is next changed.
      return [[key, { ...record, editors: [], isZoneNamed: false }]];
    case 'server':
      return [[key, upgradeServer(record as OldServer)]];
    case 'duel': {
      const { channel, messageId, posts } = record as Omit<OldSeason, 'oldBoard' | 'movingRole'>;
      const cards = { live: [card('duel', channel, messageId, posts)], stale: [], lastSerial: posts };
      return [
        [key, record],
        [`cards:${place}:${id}`, cards],
      ];
    }
    case 'bar':
      return (record as { until: number | null }).until === null
        ? [[`ban:${place}:${id}@${user}`, {}]]
        : [[key, record]];
    case 'job':
      return (record as OldJob).notice?.name === 'recap' ? [] : [upgradeJob(key, place, record as OldJob)];
    default:
      return [[key, record]];
  }
}

export const format3: Migration = {
  version: 3,
  upgrade,
  rewrittenKinds: ['player', 'channel', 'season', 'tournament', 'duel', 'bar', 'job'],
  droppedIndexes: ['keyv_jobs'],
};
