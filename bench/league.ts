import { createHash } from 'node:crypto';
import type { Dice } from '../src/rules/dice.ts';
import {
  answer,
  chooseGuess,
  chooseReply,
  DUEL_RANGE,
  type Duel,
  guess,
  newDuel,
  type Pair,
  type PublicView,
  publicView,
  SEATS,
  type Seat,
} from '../src/rules/duel/duel.ts';
import { FIRST_RATING, type Rating, rateDuel } from '../src/rules/duel/rating.ts';
import { allSuspects, suspectsAfter } from '../src/rules/game/liar.ts';
import type { Range } from '../src/rules/range.ts';
import { type Finding, upTo } from './measure.ts';

export function seededDice(seed: number): Dice {
  let throws = 0;
  const pick = ({ min, max }: Range): number =>
    min + (createHash('md5').update(`${seed}:${throws++}`).digest().readUInt32BE() % (max - min + 1));
  return { secret: pick, lieTurn: pick, salt: () => `${seed}` };
}

/** Weakest first. They differ only in how they guess: all lie as the bot does. */
const KINDS = ['random', 'trusting', 'solver'] as const;
type Kind = (typeof KINDS)[number];

const GUESSERS: Record<Kind, (view: PublicView, seat: Seat, dice: Dice) => number> = {
  random: (_view, _seat, dice) => dice.secret(DUEL_RANGE),
  /** Halves as if every hint were true, and once they contradict each other, halves what is left. */
  trusting({ histories }, seat) {
    const suspects = histories[seat].reduce(suspectsAfter, allSuspects(DUEL_RANGE));
    const believed = suspects.filter(({ needsLie }) => !needsLie);
    const open = believed.length > 0 ? believed : suspects;
    return open[Math.floor(open.length / 2)]?.value ?? Number.NaN;
  },
  solver: chooseGuess,
};

function move(duel: Duel, seat: Seat, kind: Kind, dice: Dice): Duel {
  const view = publicView(duel);
  const { round } = view;
  const moved =
    view.stage.phase === 'guessing'
      ? guess(duel, seat, { round, number: GUESSERS[kind](view, seat, dice) }, 0)
      : answer(duel, seat, { round, reply: chooseReply(view, seat, duel.secrets[seat], dice) }, 0);
  if ('refused' in moved) throw new Error(`A ${kind} player's move was refused: ${moved.refused}.`);
  return moved;
}

/** The winner, or null for a draw. */
function playDuel(kinds: Pair<Kind>, dice: Dice): Seat | null {
  let duel = newDuel(dice, 0, 1);
  while (duel.stage.phase !== 'over') {
    for (const seat of SEATS) duel = move(duel, seat, kinds[seat], dice);
  }
  return duel.stage.result.kind === 'win' ? duel.stage.result.winner : null;
}

/** Four players of each kind, who all meet once in each cycle. Gives each kind's ratings, weakest kind first. */
export function playLeague(cycles: number, dice: Dice): { kind: Kind; ratings: number[] }[] {
  const players = upTo(4).flatMap(() =>
    KINDS.map((kind): { kind: Kind; rating: Rating } => ({ kind, rating: FIRST_RATING })),
  );
  const pairs = players.flatMap((one, index) => players.slice(index + 1).map((other) => ({ one, other })));
  for (const { one, other } of upTo(cycles).flatMap(() => pairs)) {
    const rated = rateDuel([one.rating, other.rating], playDuel([one.kind, other.kind], dice));
    one.rating = rated[0];
    other.rating = rated[1];
  }
  return KINDS.map((kind) => ({
    kind,
    ratings: players.filter((player) => player.kind === kind).map(({ rating }) => rating.value),
  }));
}

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

function headToHead(kinds: Pair<Kind>): Finding {
  const dice = seededDice(0);
  const winners = upTo(4000).map(() => playDuel(kinds, dice));
  const share = (winner: Seat | null): string =>
    `${(100 * mean(winners.map((each) => Number(each === winner)))).toFixed(0)}%`;
  return {
    measure: `4,000 duels, ${kinds[0]} against ${kinds[1]}`,
    result: `${share(0)} won, ${share(1)} lost, ${share(null)} drawn`,
  };
}

export async function league(): Promise<Finding[]> {
  const leagues = upTo(20).map((seed) =>
    playLeague(10, seededDice(seed)).map(({ ratings }) => mean(ratings)),
  );
  const inOrder = leagues.filter(
    ([random = 0, trusting = 0, solver = 0]) => random < trusting && trusting < solver,
  );
  const means = KINDS.map(
    (kind, index) => `${kind} ${mean(leagues.map((one) => one[index] ?? 0)).toFixed(0)}`,
  );
  return [
    {
      measure: 'Mean rating in 20 leagues of 12 players, after 110 duels each',
      result: `${means.join(', ')}; in that order in ${inOrder.length} leagues`,
      target: 'in that order in all',
      met: inOrder.length === leagues.length,
    },
    headToHead(['trusting', 'random']),
    headToHead(['solver', 'random']),
    headToHead(['solver', 'trusting']),
    headToHead(['solver', 'solver']),
  ];
}
