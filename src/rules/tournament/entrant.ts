import type { Dice } from '../dice.ts';
import { afterHint, wasSentBefore } from '../hunt.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import type { FormatState, Play, Position, Scorecard } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import { endRound } from './rounds.ts';
import type { Open, Running } from './tournament.ts';
import { isOpen, isRunning, roundOf, type Tournament } from './tournament.ts';

export const MOST_ENTRANTS = 25_000;

export interface Entrant extends Scorecard {
  tournament: string;
  user: string;
  name: string;
  /** A leaver's row stays, so that rejoining keeps spent lives. */
  left: boolean;
  guessed: boolean;
  /** The tournament's turn on which they reached their cost. */
  turn: number;
}

const formatStateOf = (tournament: Tournament): FormatState => ({
  setup: tournament.setup,
  rounds: tournament.rounds,
  round: roundOf(tournament),
  hunt: isRunning(tournament) ? tournament.stage.hunt : null,
});

export const positionOf = (tournament: Tournament, entrant: Entrant): Position =>
  FORMATS[tournament.format].position(formatStateOf(tournament), entrant);

/** Counts an entrant who is out of lives in (1) or out (-1). */
function countSpent(tournament: Running, entrant: Entrant, step: 1 | -1): Running {
  if (!isOpen(tournament) || positionOf(tournament, entrant).status !== 'spent') return tournament;
  return { ...tournament, stage: { ...tournament.stage, spent: tournament.stage.spent + step } };
}

function recount(tournament: Running, entrant: Entrant, step: 1 | -1): Running {
  const entrants = tournament.entrants + step;
  const guessers = tournament.guessers + (entrant.guessed ? step : 0);
  return countSpent({ ...tournament, entrants, guessers }, entrant, step);
}

function endRoundIfAllSpent(tournament: Running, now: number, dice: Dice): Tournament {
  return isOpen(tournament) && tournament.stage.spent > 0 && tournament.stage.spent === tournament.entrants
    ? endRound(tournament, null, now, dice)
    : tournament;
}

export function enter(
  tournament: Running,
  known: Entrant | undefined,
  { user, name }: { user: string; name: string },
): [Running, Entrant] | Refusal {
  if (known && !known.left) return [tournament, known];
  if (tournament.entrants >= MOST_ENTRANTS) return { refused: 'tournament-full' };
  const turn = tournament.turns + 1;
  const cost = FORMATS[tournament.format].startingCost(formatStateOf(tournament));
  const blank = { cost, scored: false, round: 1, game: null, pick: null, guessed: false, turn };
  const entrant = { ...(known ?? blank), tournament: tournament.id, user, name, left: false };
  return [recount({ ...tournament, turns: turn }, entrant, 1), entrant];
}

export function leave(tournament: Running, entrant: Entrant, now: number, dice: Dice): [Tournament, Entrant] {
  if (entrant.left) return [tournament, entrant];
  return [endRoundIfAllSpent(recount(tournament, entrant, -1), now, dice), { ...entrant, left: true }];
}

export interface Attempt {
  guess: number;
  sentAt: number;
  now: number;
}

function checkMayGuess(
  tournament: Tournament<Open>,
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
  before: Running,
  entered: Entrant,
  made: Attempt,
  dice: Dice,
): [Tournament, Entrant, Play] | Refusal {
  if (!isOpen(before)) return { refused: 'not-open', opensAt: before.stage.deadline };
  const { guess, now } = made;
  const format = FORMATS[before.format];
  const play =
    checkMayGuess(before, entered, made) ?? format.play(formatStateOf(before), entered, guess, dice);
  if (isRefusal(play)) return play;
  const turns = before.turns + 1;
  const turn = play.scorecard.cost === entered.cost ? entered.turn : turns;
  const entrant = { ...entered, ...play.scorecard, guessed: true, turn };
  const counted = { ...before, turns, guessers: before.guessers + (entered.guessed ? 0 : 1) };
  const { stage } = counted;
  if (!format.playedTogether || !play.turn || !stage.hunt) return [counted, entrant, play];
  if (play.turn.answer === 'right') return [endRound(counted, entrant.user, now, dice), entrant, play];
  const hinted = { ...counted, stage: { ...stage, hunt: afterHint(stage.hunt, play.turn) } };
  return [endRoundIfAllSpent(countSpent(hinted, entrant, 1), now, dice), entrant, play];
}
