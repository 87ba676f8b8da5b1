import * as z from 'zod/mini';
import { huntSchema, revealedSchema, type Share, shareSchema, sharesWithout } from '../hunt.ts';
import { turnSchema } from '../range.ts';
import { grantSchema, isPending, mayBeRetried } from '../role-grants.ts';
import { flag, int, locationSchema, maybeInt, maybeText, personSchema, text } from '../schema.ts';
import type { RoundsFormatName } from './formats.ts';
import { type Knockout, knockoutSchema, withAnonymousSeed } from './knockout.ts';
import { tournamentSettingsSchema } from './settings.ts';

const roundResultSchema = z.extend(revealedSchema, {
  round: int,
  winner: maybeText,
  /** The points paid, under shared scoring. Only the latest result keeps them. */
  shares: z.array(shareSchema),
});
export type RoundResult = z.infer<typeof roundResultSchema>;

const roundSchema = z.object({
  round: int,
  deadline: int,
  /** False for a lobby or a race's round until its card is posted, and again after an outage. */
  clockStarted: flag,
  /** Null where everyone has numbers of their own. */
  hunt: z.nullable(huntSchema),
});

/** Before the first round, or between two. The coming round's number is already drawn. */
const waitingSchema = z.extend(roundSchema, { phase: z.enum(['lobby', 'break']) });

const openSchema = z.extend(roundSchema, {
  phase: z.literal('open'),
  openedAt: int,
  /** How many entrants are out of lives this round. */
  spent: int,
  /** While all of them are, the round ends at this time unless a newcomer comes. */
  lastCall: maybeInt,
  /** The latest miss in a race, for its card. `livesLeft` is null where lives are unlimited. */
  lastMiss: z.nullable(z.extend(personSchema, { ...turnSchema.shape, livesLeft: maybeInt, guesses: int })),
});

/** A knockout's bracket is being played. Each match keeps its own time. */
const matchesSchema = z.object({ phase: z.literal('matches'), beganAt: int });

const judgingSchema = z.object({ phase: z.literal('judging'), endedAt: int, endedEarly: flag });

const overSchema = z.extend(judgingSchema, {
  phase: z.literal('over'),
  /** `seasonPoints` is null where no season counted the title. */
  champion: z.nullable(z.object({ user: text, titled: flag, seasonPoints: maybeInt })),
});

/** The life of every format: [lobby →] open [→ break → open …] or matches → judging → over. */
const stageSchema = z.discriminatedUnion('phase', [
  waitingSchema,
  openSchema,
  matchesSchema,
  judgingSchema,
  overSchema,
]);
type Stage = z.infer<typeof stageSchema>;
export type Waiting = z.infer<typeof waitingSchema>;
export type Open = z.infer<typeof openSchema>;
export type Judging = z.infer<typeof judgingSchema>;
export type Over = z.infer<typeof overSchema>;

/** One winner of the prize or the reward. A person is null once they have asked to be forgotten. */
const awardSchema = z.object({ user: maybeText });
export type Award = z.infer<typeof awardSchema>;

export const tournamentSchema = z.extend(tournamentSettingsSchema, {
  ...locationSchema.shape,
  id: text,
  place: text,
  /** Null once the host has asked to be forgotten. */
  host: maybeText,
  /** The moderators who have changed, ended or rerolled it. Like the host, they cannot win it. */
  editors: z.array(text),
  /** The language of whoever started it. */
  language: text,
  /** Whether the host is an ordinary member, and not a moderator. Such tournaments have limits. */
  isMemberHosted: flag,

  /** The schedule that opened it, and the role that its card mentions. */
  schedule: maybeText,
  ping: maybeText,
  stage: stageSchema,
  knockout: z.nullable(knockoutSchema),
  /** One for each shared number that is no longer secret. */
  results: z.array(roundResultSchema),
  /** When it was opened. */
  since: int,
  entrants: int,
  /** The few entrants that its cards name: the first to join, until others outscore them. */
  roster: z.array(shareSchema),
  /** How many entrants have ever guessed. */
  guessers: int,
  /** Counts entries and changes of score, to say who got there first. */
  turns: int,
  /** How far the prize or the reward has got. `withheld` also where there is nothing to win. */
  awarding: z.enum(['offered', 'choosing', 'chosen', 'withheld']),
  awards: z.array(awardSchema),
  rerolls: z.array(z.object({ from: maybeText, to: maybeText })),
  /** Those who stood above a winner, but could not win. */
  passedOver: z._default(z.array(maybeText), []),
  /** Whether a lot settles equally close guesses. In a `closest` that format 3 opened, the earlier guess wins. */
  drawsLots: z._default(flag, false),
  /** Set for a giveaway whose result format 3 announced in a plain post, and which so needs no card for it. */
  wasAnnounced: z.optional(flag),
  grants: z.array(grantSchema),
});

/** `Now` narrows it to some of its stages. */
export interface Tournament<Now extends Stage = Stage>
  extends Omit<z.infer<typeof tournamentSchema>, 'stage'> {
  stage: Now;
}

export type Running = Tournament<Exclude<Stage, Judging | Over>>;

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
    awards: awards.map((award) => ({ user: unless(award.user) })),
    rerolls: tournament.rerolls.map(({ from, to }) => ({ from: unless(from), to: unless(to) })),
    passedOver: tournament.passedOver.map(unless),
    grants: grants.flatMap((grant) => {
      if (grant.user !== user || grant.state === 'revoking') return [grant];
      return isPending(grant) || mayBeRetried(grant) ? [] : [{ ...grant, user: '' }];
    }),
    results: results.map((result) => ({
      ...result,
      winner: unless(result.winner),
      shares: sharesWithout(result.shares, (id) => id === user),
    })),
  };
}

/** When its present round opened. `since` will not do, because it is 0 in a tournament from before format 3. */
export const openedAt = ({ stage, since }: Tournament): number =>
  'openedAt' in stage ? stage.openedAt : since;
