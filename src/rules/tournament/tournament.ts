import { type Hunt, type Person, type Revealed, type Share, sharesWithout } from '../hunt.ts';
import type { Turn } from '../range.ts';
import { type Grant, isPending } from '../role-grants.ts';
import type { RoundsFormatName } from './formats.ts';
import { type Knockout, withAnonymousSeed } from './knockout.ts';
import type { TournamentSettings } from './settings.ts';

export interface Reveal extends Revealed {
  round: number;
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
  /** False for a lobby until its card is out, and again after an outage. */
  clockStarted: boolean;
  hunt: Hunt | null;
}

/** A miss in a race, as its round's card reports it. */
export interface Miss extends Person, Turn {
  /** Null where lives are unlimited. */
  livesLeft: number | null;
  guesses: number;
}

export interface Open {
  phase: 'open';
  round: number;
  openedAt: number;
  deadline: number;
  /** False for a race's round until its card is out, and again after an outage. */
  clockStarted: boolean;
  /** Null where everyone has numbers of their own. */
  hunt: Hunt | null;
  /** How many entrants are out of lives this round. */
  spent: number;
  /** While all of them are, the round ends at this time unless a newcomer comes. */
  lastCall: number | null;
  lastMiss: Miss | null;
}

/** A knockout's bracket is being played. Each match keeps its own time. */
interface Matches {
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

export interface Tournament<Now extends Stage = Stage> extends TournamentSettings {
  id: string;
  place: string;
  channel: string;
  /** Null once the host has asked to be forgotten. */
  host: string | null;
  /** The moderators who have changed, ended or rerolled it. Like the host, they cannot win it. */
  editors: string[];
  /** Of whoever started it. */
  language: string;
  /** Whether the host was an ordinary member, with limits. */
  isMemberHosted: boolean;
  /** A `closest` tournament that goes by that name, and whose result is a live card. */
  isGiveaway: boolean;
  /** The schedule that opened it, and the role that its card mentions. */
  schedule: string | null;
  ping: string | null;
  stage: Now;
  knockout: Knockout | null;
  /** One for each shared number that is no longer secret. */
  results: RoundResult[];
  /** When it was opened. */
  since: number;
  entrants: number;
  /** The few entrants that its cards name: the first to join, until others outscore them. */
  roster: Share[];
  /** How many entrants have ever guessed. */
  guessers: number;
  /** Counts entries and changes of score, to say who got there first. */
  turns: number;
  /** `withheld` also where there is nothing to win. */
  awarding: (typeof AWARD_STATES)[number];
  awards: Award[];
  grants: Grant[];
}

export type Running = Tournament<Waiting | Open | Matches>;

// One stored record serves two kinds of tournament: those played in rounds, and the knockout.

export type InRounds<Stored extends Tournament = Tournament> = Stored & { format: RoundsFormatName };

type InBracket<Stored extends Tournament = Tournament> = Stored & { knockout: Knockout };

export const isInRounds = <Stored extends Tournament>(tournament: Stored): tournament is InRounds<Stored> =>
  tournament.format !== 'knockout';

export const isInBracket = <Stored extends Tournament>(tournament: Stored): tournament is InBracket<Stored> =>
  tournament.knockout !== null;

/** A tournament, or the schedule that opens it. */
type Organised = Pick<Tournament, 'host' | 'editors'>;

export const withoutOrganiser = <Run extends Organised>(run: Run, user: string): Run => ({
  ...run,
  host: run.host === user ? null : run.host,
  editors: run.editors.filter((editor) => editor !== user),
});

export const isOrganiser = ({ host, editors }: Organised, user: string): boolean =>
  user === host || editors.includes(user);

export const withEditor = <Edited extends Organised>(edited: Edited, user: string): Edited =>
  isOrganiser(edited, user) ? edited : { ...edited, editors: [...edited.editors, user] };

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

const MOST_ON_THE_ROSTER = 8;

export function withOnRoster<Stored extends Tournament>(
  tournament: Stored,
  { user, name, points }: Share,
): Stored {
  const others = tournament.roster.filter((one) => one.user !== user);
  const roster = [...others, { user, name, points }].sort((one, other) => other.points - one.points);
  return { ...tournament, roster: roster.slice(0, MOST_ON_THE_ROSTER) };
}

/** Takes someone out of the points still to be paid, so that a block or an erasure leaves them none. */
export function withoutShare(tournament: Tournament, user: string): Tournament {
  const { stage } = tournament;
  if (!('hunt' in stage) || !stage.hunt) return tournament;
  const hunt = { ...stage.hunt, shares: sharesWithout(stage.hunt.shares, (id) => id === user) };
  const isReported = stage.phase === 'open' && stage.lastMiss?.user === user;
  return { ...tournament, stage: { ...stage, hunt, ...(isReported && { lastMiss: null }) } };
}

/** Takes every mention of a person out of the tournament's own record. A prize stays theirs, unless it is being taken back. */
export function withoutPerson(given: Tournament, user: string): Tournament {
  const tournament = withoutOrganiser(withoutShare(given, user), user);
  const { stage, awards, grants, results, knockout } = tournament;
  const unless = (id: string | null): string | null => (id === user ? null : id);
  return {
    ...tournament,
    knockout: knockout && withAnonymousSeed(knockout, user),
    roster: sharesWithout(tournament.roster, (id) => id === user),
    stage: stage.phase === 'over' && stage.champion?.user === user ? { ...stage, champion: null } : stage,
    awards: awards.map(({ user: holder, rerolled }) => ({
      user: unless(holder),
      rerolled: rerolled && { from: unless(rerolled.from) },
    })),
    grants: grants.flatMap((grant) => {
      if (grant.user !== user || grant.state === 'revoking') return [grant];
      return isPending(grant) ? [] : [{ ...grant, user: '' }];
    }),
    results: results.map((result) => ({
      ...result,
      winner: unless(result.winner),
      shares: sharesWithout(result.shares, (id) => id === user),
    })),
  };
}
