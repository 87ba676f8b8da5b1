import type { EntryOutcome } from '../../engine/tournament/entering.ts';
import type { Standing, Summary } from '../../engine/tournament/standings.ts';
import { UNLIMITED } from '../../rules/game/settings.ts';
import type { FormatName } from '../../rules/options.ts';
import type { TournamentChoice } from '../../rules/refusal.ts';
import { FORMATS, golfPenalty } from '../../rules/tournament/formats.ts';
import {
  type Bracket,
  bracketStandings,
  championOf,
  roundOfMatch,
  roundsIn,
  slotsOf,
} from '../../rules/tournament/knockout.ts';
import { isGiveaway } from '../../rules/tournament/settings.ts';
import type { Picture } from '../message.ts';
import { bracketSvg } from '../pictures/bracket.ts';
import { isDrawable } from '../pictures/svg.ts';
import { duration, joinWithDots, lines, plainName, safeName } from '../text.ts';
import type { Translator } from '../translator.ts';

/** Matches listed when there is no picture. More would not fit an embed beside the standings. */
const MOST_LISTED_MATCHES = 16;
const LONGEST_LISTED_NAME = 20;

export const shortName = (t: Translator, name: string): string =>
  safeName(t, [...name].slice(0, LONGEST_LISTED_NAME).join(''));

/** `roundsLeft` is 1 for the final. */
export const stageName = (t: Translator, roundsLeft: number): string =>
  t('knockout.stage', { players: 2 ** roundsLeft });

/** The latest matches that have both their players, under the names of their stages. */
function matchLines(t: Translator, bracket: Bracket, names: string[]): string {
  const slots = slotsOf(bracket);
  const matches = bracket.matches.flatMap((state, id) => {
    const seeds = slots.slice(2 * id, 2 * id + 2).filter((side) => typeof side === 'number');
    const [first, second] = seeds.map((seed) => {
      const name = shortName(t, names[seed] ?? '');
      return seed === state ? `**${name}** ✅` : name;
    });
    const stage = stageName(t, roundsIn(bracket.size) + 1 - roundOfMatch(bracket, id));
    return first && second ? [{ stage, line: t('knockout.match', { first, second }) }] : [];
  });
  return lines(
    ...matches
      .slice(-MOST_LISTED_MATCHES)
      .map(({ stage, line }, index, listed) =>
        lines(stage !== listed[index - 1]?.stage && `__${stage}__`, line),
      ),
  );
}

/** Lists by seed the names that the picture's font cannot draw, to go under the picture. */
const namesBySeed = (t: Translator, names: string[]): string =>
  joinWithDots(
    ...names.map((name, seed) => name !== '' && !isDrawable(name) && `\`${seed + 1}\` ${shortName(t, name)}`),
  );

export function bracketPicture(t: Translator, { knockout }: Summary): Picture | undefined {
  if (!knockout?.bracket) return undefined;
  const { bracket, names, usernames } = knockout;
  const drawable = names.map((name, seed) => (isDrawable(name) ? name : (usernames[seed] ?? '')));
  const champion = championOf(bracket);
  const standing = bracketStandings(bracket).filter(({ status }) => status === 'playing').length;
  return {
    svg: bracketSvg(bracket, drawable),
    alt:
      champion === null
        ? t('knockout.alt.playing', { entrants: bracket.size, standing })
        : t('knockout.alt.won', { entrants: bracket.size, name: plainName(t, names[champion] ?? '') }),
    fallback: matchLines(t, bracket, names),
    caption: namesBySeed(t, names),
  };
}

function knockoutScore(t: Translator, { round, scored }: Standing, { knockout }: Summary): string {
  if (!knockout?.bracket) return t('knockout.entered');
  const roundsLeft = roundsIn(knockout.bracket.size) + 1 - round;
  if (roundsLeft > 0) return stageName(t, roundsLeft);
  return t(scored ? 'knockout.wonFinal' : 'knockout.neverGuessed');
}

interface FormatWords {
  rules(t: Translator, tournament: Summary): string;
  /** The numbers, and what the duration covers. */
  details(t: Translator, tournament: Summary): string[];
  score(t: Translator, standing: Standing, tournament: Summary): string;
  /** For an entrant who has no guess left to make. */
  finished(t: Translator, entry: EntryOutcome): string;
}

export const formatTitle = (t: Translator, format: FormatName): string => t(`format.${format}.title`);

export const tournamentTitle = (t: Translator, settings: Omit<TournamentChoice, 'id'>): string =>
  isGiveaway(settings) ? t('item.giveaway') : formatTitle(t, settings.format);

/** A race in a crowd is over in seconds, and a knockout has few places. */
export const suitsWhom = (t: Translator, format: FormatName): string =>
  t(FORMATS[format].lobby === null ? 'format.forCrowd' : 'format.forFew');

const livesEach = ({ gameSettings: { lives } }: Summary) => ({ lives, unlimited: lives === UNLIMITED });

const roundsAndLives = (t: Translator, tournament: Summary): string =>
  joinWithDots(
    t('tournament.rounds', { rounds: tournament.rounds }),
    t('tournament.lives', livesEach(tournament)),
  );

const timeInAll = (t: Translator, tournament: Summary): string =>
  t('tournament.timeInAll', { duration: duration(t, tournament.duration) });

export const FORMAT_WORDS: Record<FormatName, FormatWords> = {
  race: {
    rules: (t, { gameSettings, scoring }) =>
      t(scoring === 'shared' ? 'format.race.sharedRules' : 'format.race.rules', gameSettings),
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
    rules: (t, { gameSettings }) =>
      t('format.golf.rules', { ...gameSettings, penalty: golfPenalty(gameSettings) }),
    details: (t, golf) => [roundsAndLives(t, golf), timeInAll(t, golf)],
    score(t, { cost, round, currentGuesses }, { rounds, gameSettings }) {
      if (round > rounds) return t('common.guesses', { guesses: cost });
      const penalty = (rounds - round + 1) * golfPenalty(gameSettings);
      return t('format.golf.scoreSoFar', {
        guesses: cost - penalty + currentGuesses,
        played: round - 1,
        rounds,
        penalty: penalty - currentGuesses,
      });
    },
    finished: (t, { cost }) => t('format.golf.finished', { guesses: cost ?? 0 }),
  },
  knockout: {
    rules: (t) => t('format.knockout.rules'),
    details: (t, { duration: moveTime, capacity, phase }) => [
      t('tournament.timePerMove', { duration: duration(t, moveTime) }),
      ...(phase === 'lobby' ? [t('knockout.capacity', { most: capacity })] : []),
    ],
    score: knockoutScore,
    finished: (t) => t('refusal.no-match'),
  },
  closest: {
    rules: (t, { gameSettings }) => t('format.closest.rules', gameSettings),
    details: (t, closest) => [timeInAll(t, closest)],
    score: (t, { cost, pick }) =>
      pick === null ? t('format.closest.noGuess') : t('format.closest.score', { pick, distance: cost }),
    finished: (t, { pick }) =>
      pick === null ? t('format.closest.noGuess') : t('format.closest.finished', { pick }),
  },
};
