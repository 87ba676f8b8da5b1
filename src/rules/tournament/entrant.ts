import * as z from 'zod/mini';
import type { Dice } from '../dice.ts';
import { afterHint, lotOf, wasSentBefore } from '../hunt.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import { flag, int, personSchema, text } from '../schema.ts';
import { FORMATS, type FormatState, type Play, type Position, scorecardSchema } from './formats.ts';
import { type Contender, mostContenders, withoutContender } from './knockout.ts';
import { endRound, WAIT_FOR_NEWCOMERS } from './rounds.ts';
import {
  type InRounds,
  isInRounds,
  isOpen,
  type Open,
  type Running,
  roundOf,
  type Tournament,
  withOnRoster,
  withoutShare,
} from './tournament.ts';

export const MOST_ENTRANTS = 25_000;

export const capacityOf = ({ knockout, isMemberHosted }: Tournament): number =>
  knockout ? mostContenders(isMemberHosted) : MOST_ENTRANTS;

export const entrantSchema = z.extend(personSchema, {
  ...scorecardSchema.shape,
  tournament: text,
  /** Whether they have left. The record stays, so that rejoining does not restore spent lives. */
  left: flag,
  guessed: flag,
  /** Settles a tie, where the lower wins: their lot in a `closest`, and otherwise the turn on which they reached their cost. */
  turn: int,
});
export type Entrant = z.infer<typeof entrantSchema>;

const formatStateOf = (tournament: Tournament): FormatState => ({
  gameSettings: tournament.gameSettings,
  rounds: tournament.rounds,
  scoring: tournament.scoring,
  round: roundOf(tournament),
  hunt: 'hunt' in tournament.stage ? tournament.stage.hunt : null,
});

export const positionOf = (tournament: InRounds, entrant: Entrant): Position =>
  FORMATS[tournament.format].position(formatStateOf(tournament), entrant);

/** Counts an entrant in (1) or out (-1) of those who are out of lives, if they are. */
function countOutOfLives(tournament: Running, entrant: Entrant, step: 1 | -1, now: number): Running {
  if (!isOpen(tournament) || !isInRounds(tournament)) return tournament;
  const { stage, entrants } = tournament;
  const spent = stage.spent + (positionOf(tournament, entrant).status === 'spent' ? step : 0);
  const lastCall = spent > 0 && spent === entrants ? (stage.lastCall ?? now + WAIT_FOR_NEWCOMERS) : null;
  return { ...tournament, stage: { ...stage, spent, lastCall } };
}

/** Updates an entrant on the roster, which only a lobby's and a race's cards show. A race's cost is minus its score. */
export const withScoreShown = <Stored extends Tournament>(
  tournament: Stored,
  { user, name, cost }: Entrant,
): Stored =>
  FORMATS[tournament.format].lobby === null
    ? tournament
    : withOnRoster(tournament, { user, name, points: 0 - cost });

export function enter(
  tournament: Running,
  known: Entrant | undefined,
  { user, name, username, roles, rating }: Contender & { roles: string[] },
  now: number,
): [Running, Entrant] | Refusal {
  if (known && !known.left) return [tournament, known];
  const { required_role, entrants, knockout } = tournament;
  if (tournament.stage.phase === 'matches') return { refused: 'already-begun' };
  if (required_role && !roles.includes(required_role)) return { refused: 'needs-role', role: required_role };
  const most = capacityOf(tournament);
  if (entrants >= most) return { refused: 'tournament-full', most };
  const turn = tournament.turns + 1;
  const cost = isInRounds(tournament)
    ? FORMATS[tournament.format].startingCost(formatStateOf(tournament))
    : 0;
  const blank = { cost, scored: false, round: 1, game: null, pick: null, guessed: false, turn };
  const entrant = { ...(known ?? blank), tournament: tournament.id, user, name, left: false };
  const lined = knockout && { ...knockout, lineup: [...knockout.lineup, { user, name, username, rating }] };
  const more = { ...tournament, turns: turn, entrants: entrants + 1, knockout: lined };
  return [countOutOfLives(withScoreShown(more, entrant), entrant, 1, now), entrant];
}

/** Marks an entrant as left. If they have guessed they still count towards a title, so leaving cannot spoil one. */
export function leave(tournament: Running, entrant: Entrant, now: number): [Running, Entrant] {
  if (entrant.left) return [tournament, entrant];
  const fewer = {
    ...tournament,
    entrants: tournament.entrants - 1,
    roster: tournament.roster.filter(({ user }) => user !== entrant.user),
    knockout: tournament.knockout && withoutContender(tournament.knockout, entrant.user),
  };
  return [countOutOfLives(fewer, entrant, -1, now), { ...entrant, left: true }];
}

/** Removes a blocked or forgotten entrant, who then no longer counts as a guesser and earns no points. */
export function expel(tournament: Running, entrant: Entrant, now: number): Tournament {
  const [left] = leave(tournament, entrant, now);
  return withoutShare({ ...left, guessers: left.guessers - (entrant.guessed ? 1 : 0) }, entrant.user);
}

export const withShare = (entrant: Entrant, points: number, turn: number): Entrant => ({
  ...entrant,
  cost: entrant.cost - points,
  scored: true,
  turn,
});

interface Attempt {
  guess: number;
  sentAt: number;
  now: number;
}

function checkMayGuess(
  tournament: InRounds<Tournament<Open>>,
  entrant: Entrant,
  { sentAt, now }: Attempt,
): Refusal | undefined {
  // It was meant for the round before, and must not cost a life in this one.
  if (FORMATS[tournament.format].playedTogether && wasSentBefore(tournament.stage.openedAt, sentAt, now)) {
    return { refused: 'not-open', opensAt: null };
  }
  const { status } = positionOf(tournament, entrant);
  if (status === 'playing') return undefined;
  return { refused: status === 'spent' ? 'out-of-lives' : 'all-played' };
}

export function attempt(
  before: InRounds<Running>,
  entered: Entrant,
  made: Attempt,
  dice: Dice,
): [Tournament, Entrant, Play] | Refusal {
  if (!isOpen(before))
    return { refused: 'not-open', opensAt: 'deadline' in before.stage ? before.stage.deadline : null };
  const { guess, now } = made;
  const format = FORMATS[before.format];
  const play =
    checkMayGuess(before, entered, made) ?? format.play(formatStateOf(before), entered, guess, dice);
  if (isRefusal(play)) return play;
  const turns = before.turns + 1;
  const { cost, pick } = play.scorecard;
  const reachedOn = cost === entered.cost && pick === entered.pick ? entered.turn : turns;
  const turn = before.drawsLots && before.stage.hunt ? lotOf(before.stage.hunt, entered.user) : reachedOn;
  const entrant = { ...entered, ...play.scorecard, guessed: true, turn };
  const counted = { ...before, turns, guessers: before.guessers + (entered.guessed ? 0 : 1) };
  const { stage } = counted;
  if (!format.playedTogether || !play.turn || !stage.hunt) return [counted, entrant, play];
  if (play.turn.answer === 'right')
    return [endRound(withScoreShown(counted, entrant), entrant, now, dice), entrant, play];
  const hunt = afterHint(stage.hunt, play.turn, before.scoring === 'shared' ? entrant : null);
  const { livesLeft: lives = 0, count: guesses = 0 } = play.progress ?? {};
  const livesLeft = Number.isFinite(lives) ? lives : null;
  const lastMiss = { user: entrant.user, name: entrant.name, ...play.turn, guesses, livesLeft };
  const hinted = { ...counted, stage: { ...stage, hunt, lastMiss } };
  return [countOutOfLives(hinted, entrant, 1, now), entrant, play];
}
