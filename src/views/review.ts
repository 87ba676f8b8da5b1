import type { Review, Skill, Step } from '../rules/game/review.ts';
import { actionId } from './actions.ts';
import { COLOURS, type Message, pager } from './message.ts';
import { chartKey, reviewSvg } from './pictures/review.ts';
import { canDraw } from './pictures/svg.ts';
import { hintMark } from './progress.ts';
import { joinWithDots, lines, small } from './text.ts';
import type { Translator } from './translator.ts';

const STEPS_PER_PAGE = 5;
const GOOD_SPLIT = 0.9;

function skillWords(t: Translator, skill: Skill): string {
  if (skill.kind === 'liar') return skill.wasted === 0 ? t('review.bestPlay') : t('review.safer', skill);
  if (skill.share === 0) return t('review.ruledOut');
  if (skill.share > 0.999) return t('review.perfectSplit');
  return skill.share >= GOOD_SPLIT ? t('review.goodSplit') : t('review.lopsided', skill);
}

const luckWords = (t: Translator, { luck, answer, possible }: Step): string =>
  answer === 'right' ? t('review.odds', { possible }) : t(`review.luck.${luck}`);

function stepLine(t: Translator, step: Step): string {
  const isOnlyOne = step.answer === 'right' && step.luck === 'certain';
  const comment = isOnlyOne
    ? t('review.onlyOneLeft')
    : joinWithDots(skillWords(t, step.skill), luckWords(t, step));
  return `\`${step.turn}\` **${hintMark(t, step)}**${step.wasLie ? ' 🤥' : ''} · ${comment}`;
}

function altText(t: Translator, { range, secret, steps }: Review): string {
  const last = steps.at(-1);
  return t('review.chart.alt', {
    ...range,
    secret,
    guesses: last?.turn ?? 0,
    found: last?.answer === 'right',
    left: last?.left ?? 0,
  });
}

export function reviewMessage(
  t: Translator,
  review: Review,
  owner: string,
  game: string,
  page: number,
): Message {
  const { steps, secret, liar } = review;
  const shown = steps.slice(page * STEPS_PER_PAGE, (page + 1) * STEPS_PER_PAGE);
  const key = chartKey(t, review);
  const hasNext = steps.length > (page + 1) * STEPS_PER_PAGE;
  return {
    embed: {
      color: COLOURS.playing,
      title: t('review.title', { secret }),
      description: lines(...shown.map((step) => stepLine(t, step)), !canDraw(key) && small(key)),
      footer: { text: t(liar ? 'review.liarFooter' : 'review.footer') },
    },
    picture: { svg: reviewSvg(t, review), alt: altText(t, review), fallback: '' },
    rows: pager(t, page, hasNext, (number) => actionId('review-page', owner, game, number)),
    private: true,
  };
}
