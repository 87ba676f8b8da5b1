import type { Entry, Migration } from './migration.ts';

// Format 2 keeps all timed work as jobs, gives a tournament one shape for each phase, and names games by kind.
// It also makes room for game channels, schedules, giveaways, seasons and languages.

interface OldSession {
  solo: { id: string } | null;
  daily: { id: string } | null;
  focus: string[];
}

interface OldReveal {
  round: number;
}

type OldNotice =
  | { kind: 'round-opened'; round: number }
  | { kind: 'round-ended'; reveal: OldReveal; winner: string | null }
  | { kind: 'finished' };

interface OldTournament {
  id: string;
  place: string;
  channel: string;
  rounds: number;
  phase: 'lobby' | 'open' | 'break' | 'judging' | 'over';
  round: number;
  openedAt: number;
  deadline: number;
  shared: object | null;
  revealed: OldReveal | null;
  spent: number;
  endedEarly: boolean;
  champion: object | null;
  prize: { role: string; state: string; winner: string | null } | null;
  notices: OldNotice[];
  card: string | null;
  cardDueAt: number | null;
  replaced: boolean;
}

const PRIZE_WAIT = 5000;

const job = (place: string, name: string, task: object, dueAt: number): Entry => [
  `job:${place}:${name}`,
  { ...task, dueAt, revision: 0 },
];

function upgradeSession(old: OldSession): object {
  const focus = old.focus.flatMap((name) => {
    if (name !== 'solo' && name !== 'daily') return [{ kind: 'tournament', id: name }];
    const game = old[name];
    return game ? [{ kind: name, id: game.id }] : [];
  });
  return { ...old, focus, duel: null };
}

function upgradePlayer(old: { titles: number }): object {
  const none = { season: 0, points: 0, reachedAt: 0 };
  return {
    ...old,
    finds: 0,
    // Entries were not counted, but each title took one.
    tournaments: old.titles,
    roundsWon: 0,
    rating: { value: 1500, deviation: 350_000, volatility: 60_000, duels: 0 },
    seasons: { even: none, odd: none },
    seasonDay: { day: 0, taken: {} },
  };
}

function stageOf(old: OldTournament): object {
  const { phase, round, openedAt, deadline, shared, spent, endedEarly, champion } = old;
  if (phase === 'judging') return { phase, endedAt: deadline, endedEarly };
  if (phase === 'over')
    return {
      phase,
      endedAt: deadline,
      endedEarly,
      champion: champion && { ...champion, seasonPoints: null },
    };
  const hunt = shared && { ...shared, recent: [], shares: [] };
  if (phase !== 'open') return { phase, round, deadline, hunt };
  return { phase, round, openedAt, deadline, clockStarted: true, hunt, spent, lastCall: null };
}

function awardsOf({ prize, phase, endedEarly }: OldTournament): object {
  const none = { awarding: 'withheld', awards: [], grants: [] };
  if (!prize || prize.state === 'unclaimed' || endedEarly) return none;
  if (phase !== 'over') return { ...none, awarding: 'offered' };
  return {
    awarding: 'chosen',
    awards: [{ user: prize.winner, rerolled: null }],
    grants: [{ user: prize.winner ?? '', role: prize.role, state: prize.state }],
  };
}

function upgradeTournament(old: OldTournament): object {
  return {
    ...old,
    ...awardsOf(old),
    stage: stageOf(old),
    knockout: null,
    results: resultsOf(old).map((result) => ({ ...result, shares: [] })),
    scoring: 'first',
    prizeRole: old.prize?.role ?? null,
    reward: null,
    winners: 1,
    requiredRole: null,
    language: 'en',
    isLimited: false,
    schedule: null,
    ping: null,
    messageId: old.card,
    roundCards: [],
  };
}

/** Format 1 kept the last reveal, and a round's winner only until that was announced. */
function resultsOf({ notices, revealed }: OldTournament): object[] {
  const results = notices.flatMap((notice) =>
    notice.kind === 'round-ended' ? [{ ...notice.reveal, winner: notice.winner }] : [],
  );
  return revealed && results.at(-1)?.round !== revealed.round
    ? [...results, { ...revealed, winner: null }]
    : results;
}

function jobsOf(old: OldTournament): Entry[] {
  const { id, place, channel, phase } = old;
  const subject = { kind: 'tournament', id };
  const isPrizeDue = old.prize?.state === 'due';
  const plain = (kind: string, dueAt: number): Entry => job(place, `${id}-${kind}`, { kind, subject }, dueAt);
  const post = (name: string, number: number, dueAt = 0): Entry =>
    job(
      place,
      `${id}-post-${number}-${name}`,
      { kind: 'post', subject, channel, notice: { name, number } },
      dueAt,
    );

  const jobs = old.notices.map((notice) => {
    if (notice.kind === 'finished')
      return post(notice.kind, old.rounds + 1, isPrizeDue ? old.deadline + PRIZE_WAIT : 0);
    return post(notice.kind, notice.kind === 'round-opened' ? notice.round : notice.reveal.round);
  });
  if (phase !== 'over') jobs.push(plain('advance', old.deadline));
  if (old.cardDueAt !== null) jobs.push(old.card ? plain('refresh', old.cardDueAt) : post('opened', 0));
  if (isPrizeDue) jobs.push(plain('move-role', 0));
  if (old.replaced) jobs.push(plain('retire', 0));
  return jobs;
}

function upgrade([key, record]: Entry): Entry[] {
  const [path = '', user] = key.split('@');
  const [kind, place = '', what = ''] = path.split(':');
  switch (kind) {
    case 'seat':
      return [[key, upgradeSession(record as OldSession)]];
    case 'player':
      return [[key, upgradePlayer(record as { titles: number })]];
    case 'channel':
      return [[key, { ...record, giveaway: null, game: null }]];
    case 'server':
      return [[key, { ...record, language: null, hasBot: true }]];
    case 'tournament':
      return [[key, upgradeTournament(record as OldTournament)], ...jobsOf(record as OldTournament)];
    case 'chore':
      return [
        job(
          place,
          user ? `${what}@${user}` : what,
          { kind: what, user },
          (record as { dueAt: number }).dueAt,
        ),
      ];
    case 'bar': {
      const until = (record as { dueAt: number | null }).dueAt;
      if (until === null) return [[key, { until, times: 1 }]];
      return [
        [key, { until, times: 1 }],
        job(place, `lift-limit-${what}@${user}`, { kind: 'lift-limit', event: what, user }, until),
      ];
    }
    case 'meta':
      return [[key, { ...record, format: 1 }]];
    default:
      return [[key, record]];
  }
}

export const format2: Migration = {
  version: 2,
  upgrade,
  rewrittenKinds: ['player', 'tournament', 'chore', 'bar'],
  droppedIndexes: ['keyv_due'],
};
