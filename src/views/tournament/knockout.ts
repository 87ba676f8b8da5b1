import type { Standing } from '../../engine/tournament/standings.ts';
import type { Summary } from '../../engine/tournament/summary.ts';
import { type Bracket, roundOfMatch, roundsIn, slotsOf } from '../../rules/tournament/bracket.ts';
import { bracketStandings, championOf } from '../../rules/tournament/bracket-standings.ts';
import type { Picture } from '../message.ts';
import { bracketSvg } from '../pictures/bracket.ts';
import { isDrawable } from '../pictures/lettering.ts';
import { dotted, lines, plainName, safeName } from '../text.ts';
import type { Translator } from '../translator.ts';

/** Keeps the text that stands in for the picture within an embed, beside the standings. */
const MOST_LISTED_MATCHES = 16;
const LONGEST_LISTED_NAME = 20;

const shortName = (t: Translator, name: string): string =>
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

/** The picture's font lacks many scripts, so such names stand under it, by their seeds. */
const namesBySeed = (t: Translator, names: string[]): string =>
  dotted(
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

export function knockoutScore(
  t: Translator,
  { round, scored }: Pick<Standing, 'round' | 'scored'>,
  { knockout }: Summary,
): string {
  if (!knockout?.bracket) return t('knockout.entered');
  const roundsLeft = roundsIn(knockout.bracket.size) + 1 - round;
  if (roundsLeft > 0) return stageName(t, roundsLeft);
  return t(scored ? 'knockout.wonFinal' : 'knockout.neverGuessed');
}
