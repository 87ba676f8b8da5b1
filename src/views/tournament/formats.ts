import type { EntryOutcome } from '../../engine/tournament/entering.ts';
import type { Standing } from '../../engine/tournament/standings.ts';
import type { Summary } from '../../engine/tournament/summary.ts';
import { UNLIMITED } from '../../rules/game/settings.ts';
import { golfPenalty } from '../../rules/tournament/formats/golf.ts';
import type { FormatName } from '../../rules/tournament/formats/index.ts';
import { dotted, duration } from '../text.ts';
import type { Translator } from '../translator.ts';
import { knockoutScore } from './knockout.ts';

interface FormatWords {
  rules(t: Translator, tournament: Summary): string;
  /** The numbers, and what the duration covers. */
  details(t: Translator, tournament: Summary): string[];
  score(
    t: Translator,
    standing: Pick<Standing, 'cost' | 'round' | 'pick' | 'scored' | 'inHand'>,
    tournament: Summary,
  ): string;
  /** For an entrant who has no guess left to make. */
  finished(t: Translator, entry: EntryOutcome): string;
}

export const formatTitle = (t: Translator, format: FormatName): string => t(`format.${format}.title`);

export const tournamentTitle = (t: Translator, { isGiveaway, format }: Summary): string =>
  isGiveaway ? t('item.giveaway') : formatTitle(t, format);

export const formatChoice = (t: Translator, format: FormatName): string => t(`format.${format}.choice`);

const livesEach = ({ setup: { lives } }: Summary) => ({ lives, unlimited: lives === UNLIMITED });

const roundsAndLives = (t: Translator, tournament: Summary): string =>
  dotted(t('tournament.rounds', { rounds: tournament.rounds }), t('tournament.lives', livesEach(tournament)));

const timeInAll = (t: Translator, tournament: Summary): string =>
  t('tournament.timeInAll', { duration: duration(t, tournament.duration) });

export const FORMAT_WORDS: Record<FormatName, FormatWords> = {
  race: {
    rules: (t, { setup, scoring }) =>
      t(scoring === 'shared' ? 'format.race.sharedRules' : 'format.race.rules', setup),
    details: (t, race) => [
      roundsAndLives(t, race),
      t('tournament.timePerRound', { duration: duration(t, race.duration) }),
    ],
    score: (t, { cost }, { scoring }) =>
      scoring === 'shared'
        ? t('board.score.points', { score: 0 - cost })
        : t('format.race.score', { rounds: 0 - cost }),
    finished: (t) => t('format.race.finished'),
  },
  golf: {
    rules: (t, { setup }) => t('format.golf.rules', { ...setup, penalty: golfPenalty(setup) }),
    details: (t, golf) => [roundsAndLives(t, golf), timeInAll(t, golf)],
    score(t, { cost, round, inHand }, { rounds, setup }) {
      if (round > rounds) return t('common.guesses', { guesses: cost });
      const penalty = (rounds - round + 1) * golfPenalty(setup);
      return t('format.golf.scoreSoFar', {
        guesses: cost - penalty + inHand,
        played: round - 1,
        rounds,
        penalty: penalty - inHand,
      });
    },
    finished: (t, { cost }) => t('format.golf.finished', { guesses: cost ?? 0 }),
  },
  knockout: {
    rules: (t) => t('format.knockout.rules'),
    details: (t, { duration: moveTime, knockout, phase }) => [
      t('tournament.timePerMove', { duration: duration(t, moveTime) }),
      ...(knockout && phase === 'lobby' ? [t('knockout.places', knockout)] : []),
    ],
    score: knockoutScore,
    finished: (t) => t('refusal.no-match'),
  },
  closest: {
    rules: (t, { setup }) => t('format.closest.rules', setup),
    details: (t, closest) => [timeInAll(t, closest)],
    score: (t, { cost, pick }) =>
      pick === null ? t('format.closest.noGuess') : t('format.closest.score', { pick, distance: cost }),
    finished: (t, { pick }) =>
      pick === null ? t('format.closest.noGuess') : t('format.closest.finished', { pick }),
  },
};
