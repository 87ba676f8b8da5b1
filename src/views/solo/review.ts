import type { Review, Skill, Step } from '../../rules/game/review.ts';
import { actionId, pager } from '../buttons.ts';
import { COLOURS, type Message } from '../message.ts';
import { reviewSvg } from '../pictures/review.ts';
import { ARROWS, between, count, dotted, guesses, lines } from '../text.ts';

const STEPS_PER_PAGE = 12;
const GOOD_SPLIT = 0.9;

// Each line is kept short enough for one row on a phone.

function skillWords(skill: Skill): string {
  if (skill.kind === 'liar') return skill.wasted === 0 ? 'best play' : `${skill.best} was safer`;
  if (skill.share === 0) return 'already ruled out';
  if (skill.share > 0.999) return 'perfect split';
  return skill.share >= GOOD_SPLIT ? 'good split' : `lopsided (best: ${skill.best})`;
}

function luckWords({ luck, answer, possible }: Step): string {
  if (answer === 'right') return `🍀 1 in ${possible}`;
  return { lucky: '🍀 lucky', unlucky: 'unlucky', even: 'even luck', certain: 'no news' }[luck];
}

function stepLine(step: Step): string {
  const isOnlyOne = step.answer === 'right' && step.luck === 'certain';
  const comment = isOnlyOne ? 'the only one left' : dotted(skillWords(step.skill), luckWords(step));
  return `\`${step.turn}\` **${step.guess}** ${ARROWS[step.answer]}${step.wasLie ? '🤥' : ''} ${comment}`;
}

function altText({ range, secret, steps }: Review): string {
  const last = steps.at(-1);
  const result =
    last?.answer === 'right' ? 'found' : `not found, with ${count(last?.left ?? 0, 'number')} still possible`;
  return `Chart of the range closing in on ${secret}, ${between(range)}, one bar for each guess. After ${guesses(last?.turn ?? 0)} it was ${result}.`;
}

export function reviewMessage(review: Review, owner: string, game: string, page: number): Message {
  const { steps, secret, liar } = review;
  const shown = steps.slice(page * STEPS_PER_PAGE, (page + 1) * STEPS_PER_PAGE);
  const hasNext = steps.length > (page + 1) * STEPS_PER_PAGE;
  const key = liar
    ? 'The best play is the quickest way to a sure win.'
    : 'A perfect split halves what is left.';
  return {
    embed: {
      color: COLOURS.playing,
      title: `Review · the number was ${secret}`,
      description: lines(...shown.map(stepLine)),
      footer: { text: key },
    },
    picture: { svg: reviewSvg(review), alt: altText(review), fallback: '' },
    rows: pager(page, hasNext, (number) => actionId('review-page', owner, game, number)),
    private: true,
  };
}
