import type { EntryOutcome } from '../../engine/tournaments/entering.ts';
import type { Standing } from '../../engine/tournaments/standings.ts';
import type { Summary } from '../../engine/tournaments/summary.ts';
import { UNLIMITED } from '../../rules/game/setup.ts';
import { golfPenalty } from '../../rules/tournament/formats/golf.ts';
import type { FormatName } from '../../rules/tournament/formats/index.ts';
import { between, count, duration, guesses } from '../text.ts';

interface FormatWords {
  title: string;
  /** In the command picker. */
  label: string;
  rules(tournament: Summary): string;
  /** The numbers, and what the duration covers. */
  terms(tournament: Summary): string[];
  score(standing: Pick<Standing, 'cost' | 'round' | 'pick'>, tournament: Summary): string;
  /** For an entrant who has no guess left to make. */
  finished(entry: EntryOutcome): string;
}

export const livesEach = ({ setup: { lives } }: Summary): string =>
  lives === UNLIMITED ? 'unlimited lives' : `${count(lives, 'life', 'lives')} each`;

const roundsAndLives = (tournament: Summary): string =>
  `📋 ${count(tournament.rounds, 'round')} · ${livesEach(tournament)}`;

export const FORMAT_WORDS: Record<FormatName, FormatWords> = {
  race: {
    title: '🏁 Race',
    label: 'race: everyone hunts one number, first to it wins',
    rules: ({ setup }) =>
      `Everyone hunts the same number **${between(setup)}**. The first to find it takes the round, and most rounds wins.`,
    terms: (race) => [roundsAndLives(race), `⏳ ${duration(race.duration)} a round`],
    score: ({ cost }) => count(0 - cost, 'round'),
    finished: () => 'You are out of lives for this round.',
  },
  golf: {
    title: '⛳ Golf',
    label: 'golf: play privately, fewest guesses wins',
    rules: ({ setup }) =>
      `Find your own numbers **${between(setup)}**, in private, whenever you like. Fewest guesses wins; a lost or unplayed round counts ${golfPenalty(setup)}.`,
    terms: (golf) => [roundsAndLives(golf), `⏳ ${duration(golf.duration)} in all`],
    score: ({ cost, round }, { rounds }) =>
      guesses(cost) + (round > rounds ? '' : ` (${round - 1} of ${rounds} played)`),
    finished: ({ cost }) => `That was your last round: **${guesses(cost ?? 0)}** in all.`,
  },
  closest: {
    title: '🎁 Closest',
    label: 'closest: one guess each, nearest wins',
    rules: ({ setup }) =>
      `One private guess each, **${between(setup)}**, and no hints. The nearest at the deadline wins.`,
    terms: (closest) => [`⏳ ${duration(closest.duration)} in all`],
    score: ({ cost, pick }) =>
      pick === null ? 'no guess' : `${pick} (${cost === 0 ? 'spot on' : `off by ${cost}`})`,
    finished: ({ pick }) => `🔒 Your guess, **${pick}**, is locked in.`,
  },
};

export const FORMAT_LABELS = Object.fromEntries(
  Object.entries(FORMAT_WORDS).map(([name, { label }]) => [name, label]),
);
