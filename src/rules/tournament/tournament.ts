import type { Hunt, Share } from '../hunt.ts';
import { sharesWithout } from '../hunt.ts';
import type { Grant } from '../role-grants.ts';
import { isPending } from '../role-grants.ts';
import type { Knockout } from './knockout.ts';
import { withoutTrace } from './knockout.ts';
import type { Plan } from './plan.ts';

export interface Reveal {
  round: number;
  secret: number;
  salt: string;
}

export interface RoundResult extends Reveal {
  winner: string | null;
  /** The points paid, under shared scoring. Only the latest result keeps them. */
  shares: Share[];
}

/** Before the first round, or between two. The coming round's number is already drawn. */
export interface Waiting {
  phase: 'lobby' | 'break';
  round: number;
  deadline: number;
  hunt: Hunt | null;
}

export interface Open {
  phase: 'open';
  round: number;
  openedAt: number;
  deadline: number;
  /** False until the round has been announced. The deadline is only a forecast till then. */
  clockStarted: boolean;
  /** Null where everyone has numbers of their own. */
  hunt: Hunt | null;
  /** How many entrants are out of lives this round. */
  spent: number;
  /** While all of them are, the round ends at this time unless a newcomer comes. */
  lastCall: number | null;
}

/** A knockout's bracket is being played. Each match keeps its own time. */
export interface Matches {
  phase: 'matches';
  beganAt: number;
}

export interface Judging {
  phase: 'judging';
  endedAt: number;
  endedEarly: boolean;
}

export interface Over {
  phase: 'over';
  endedAt: number;
  endedEarly: boolean;
  /** `seasonPoints` is null where no season counted the title. */
  champion: { user: string; titled: boolean; seasonPoints: number | null } | null;
}

/** The life of every format: [lobby →] open [→ break → open …] or matches → judging → over. */
export type Stage = Waiting | Open | Matches | Judging | Over;

/** One of the places that get the prize or the reward. A person is null once they have asked to be forgotten. */
export interface Award {
  user: string | null;
  /** Set by a reroll, which works once. */
  rerolled: { from: string | null } | null;
}

export const AWARD_STATES = ['offered', 'choosing', 'chosen', 'withheld'] as const;

export interface Tournament<Now extends Stage = Stage> extends Plan {
  id: string;
  place: string;
  channel: string;
  /** Null once the host has asked to be forgotten. */
  host: string | null;
  /** Of whoever started it. */
  language: string;
  /** Whether the host was an ordinary member, with limits. */
  isLimited: boolean;
  /** The schedule that opened it, and the role that its card mentions. */
  schedule: string | null;
  ping: string | null;
  stage: Now;
  knockout: Knockout | null;
  /** One for each shared number that is no longer secret. */
  results: RoundResult[];
  entrants: number;
  /** How many entrants have ever guessed. */
  guessers: number;
  /** Counts entries and changes of score, to say who got there first. */
  turns: number;
  /** `withheld` also where there is nothing to win. */
  awarding: (typeof AWARD_STATES)[number];
  awards: Award[];
  grants: Grant[];
  /** The message that shows its card, once that is known. */
  messageId: string | null;
  /** The live card of a round that is played together, until it has been edited to show that round over. */
  roundCards: { round: number; messageId: string }[];
}

export type Running = Tournament<Waiting | Open | Matches>;

export const isRunning = (tournament: Tournament): tournament is Running =>
  tournament.stage.phase !== 'judging' && tournament.stage.phase !== 'over';

export const isOpen = (tournament: Tournament): tournament is Tournament<Open> =>
  tournament.stage.phase === 'open';

export const isWaiting = (tournament: Tournament): tournament is Tournament<Waiting> =>
  tournament.stage.phase === 'lobby' || tournament.stage.phase === 'break';

export const isBeingJudged = (tournament: Tournament): tournament is Tournament<Judging> =>
  tournament.stage.phase === 'judging';

/** The round in play or about to be, or else the last that was played. */
export const roundOf = ({ stage, results }: Tournament): number =>
  'round' in stage ? stage.round : (results.at(-1)?.round ?? 1);

/** Takes someone out of the points still to be paid, so that a block or an erasure leaves them none. */
export function withoutShare(tournament: Tournament, user: string): Tournament {
  const { stage } = tournament;
  if (!('hunt' in stage) || !stage.hunt) return tournament;
  const { hunt } = stage;
  return {
    ...tournament,
    stage: { ...stage, hunt: { ...hunt, shares: sharesWithout(hunt.shares, (id) => id === user) } },
  };
}

/** Takes every mention of a person out of the tournament's own record. A prize that they were given stays theirs. */
export function withoutPerson(given: Tournament, user: string): Tournament {
  const tournament = withoutShare(given, user);
  const { host, stage, awards, grants, results, knockout } = tournament;
  const unless = (id: string | null): string | null => (id === user ? null : id);
  return {
    ...tournament,
    host: unless(host),
    knockout: knockout && withoutTrace(knockout, user),
    stage: stage.phase === 'over' && stage.champion?.user === user ? { ...stage, champion: null } : stage,
    awards: awards.map(({ user: holder, rerolled }) => ({
      user: unless(holder),
      rerolled: rerolled && { from: unless(rerolled.from) },
    })),
    grants: grants.flatMap((grant) => {
      if (grant.user !== user) return [grant];
      return isPending(grant) ? [] : [{ ...grant, user: '' }];
    }),
    results: results.map((result) => ({
      ...result,
      winner: unless(result.winner),
      shares: sharesWithout(result.shares, (id) => id === user),
    })),
  };
}
