import type { Review, Skill, Step } from '../rules/game/review.ts';
import { sizeOf } from '../rules/range.ts';
import { actionId } from './actions.ts';
import { COLOURS, type Message, pagerButtons, rowsOf } from './message.ts';
import {
  box,
  canDraw,
  caption,
  label,
  MARGIN,
  PALETTE,
  picture,
  shape,
  type TextStyle,
  WIDTH,
  widthOf,
} from './pictures/svg.ts';
import { hintMark } from './progress.ts';
import { joinWithDots, lines, small } from './text.ts';
import type { Translator } from './translator.ts';

const TOP = 112;
const TALLEST_ROW = 48;
const TALLEST_CHART = 420;
const MOST_ROWS = 50;
const TURN_LABELS = 8;
const HEADING = { size: 30, bold: true };
const SMALL = { size: 24, fill: PALETTE.faint };
/** Rows thinner than this have no room for their numbers. */
const LABELLED_ROW = 26;
/** Beyond this, the last bars would be too thin to see on an even scale. */
const LARGEST_EVEN_RANGE = 200;
const MARKS = { high: '▼', low: '▲', right: '●' };

type Scale = (value: number) => number;

/** Places numbers across the chart: evenly, or magnified near the secret so that halving draws a funnel. */
function scaleOf({ range, secret }: Review, left: number, right: number): Scale {
  const warp: Scale =
    sizeOf(range) > LARGEST_EVEN_RANGE ? (value) => Math.asinh(value - secret) : (value) => value;
  const from = warp(range.min - 0.5);
  const to = warp(range.max + 0.5);
  return (value) => left + ((warp(value) - from) / (to - from)) * (right - left);
}

const colourOf = ({ answer, wasLie }: Step): string =>
  answer === 'right' ? PALETTE.hit : wasLie ? PALETTE.lie : PALETTE.text;

function drawBars({ spans }: Step, x: Scale, top: number, height: number): string {
  const bars = spans.map(({ min, max, doubtful }) => {
    const width = Math.max(3, x(max + 0.5) - x(min - 0.5));
    return box(x(min - 0.5), top, width, height, doubtful ? PALETTE.doubtful : PALETTE.bar);
  });
  return bars.join('');
}

function drawGuess(step: Step, x: Scale, middle: number, row: number): string {
  const outline = row >= LABELLED_ROW ? { stroke: PALETTE.ground, 'stroke-width': 3 } : undefined;
  const r = step.answer === 'right' ? 11 : Math.max(2, Math.min(10, row / 3));
  return shape('circle', { cx: x(step.guess), cy: middle, r, fill: colourOf(step), ...outline });
}

function chartKey(t: Translator, { range, liar }: Review): string {
  if (liar) return t('review.chart.liarKey');
  return t(sizeOf(range) > LARGEST_EVEN_RANGE ? 'review.chart.zoomedKey' : 'review.chart.key');
}

/** A long game is drawn from guesses at even intervals, and its last. */
function thinned(steps: Step[]): Step[] {
  const every = Math.ceil(steps.length / MOST_ROWS);
  return steps.filter((_, index) => index % every === 0 || index === steps.length - 1);
}

/** Each row's guess where there is room, and otherwise the turn of a few of them. */
function rowLabels(
  t: Translator,
  steps: Step[],
  row: number,
): ({ text: string; lettering: TextStyle } | null)[] {
  const every = Math.ceil(steps.length / TURN_LABELS);
  return steps.map((step, index) => {
    if (row < LABELLED_ROW) return index % every === 0 ? { text: `#${step.turn}`, lettering: SMALL } : null;
    const lettering = { size: Math.min(26, row * 0.8), fill: colourOf(step), bold: true };
    return { text: `${t.number(step.guess)} ${MARKS[step.answer]}`, lettering };
  });
}

function reviewSvg(t: Translator, review: Review): string {
  const { range, secret } = review;
  const steps = thinned(review.steps);
  const row = Math.min(TALLEST_ROW, TALLEST_CHART / steps.length);
  const labels = rowLabels(t, steps, row);
  const left =
    MARGIN + 12 + Math.max(...labels.map((one) => (one ? widthOf(one.text, one.lettering.size) : 0)));
  const right = WIDTH - MARGIN;
  const bottom = TOP + row * steps.length;
  const x = scaleOf(review, left, right);
  const middleOf = (index: number): number => TOP + row * (index + 0.5);
  const bars = steps.map((step, index) => {
    const top = middleOf(index) - row * 0.38;
    const height = row * 0.76;
    return box(left, top, right - left, height, PALETTE.track) + drawBars(step, x, top, height);
  });
  const secretLine = { x1: x(secret), x2: x(secret), y1: TOP - 6, y2: bottom + 6 };

  const key = caption(chartKey(t, review), bottom + 36, SMALL);

  return picture(bottom + (key ? 68 : MARGIN), [
    caption(t('review.chart.heading', { secret }), 44, HEADING) ||
      caption(`${MARKS.right} ${t.number(secret)}`, 44, HEADING),
    label(t.number(range.min), left, TOP - 22, SMALL),
    label(t.number(range.max), right, TOP - 22, { ...SMALL, anchor: 'end' }),
    ...bars,
    shape('line', { ...secretLine, stroke: PALETTE.hit, 'stroke-width': 3, 'stroke-dasharray': '7 6' }),
    ...steps.map((step, index) => drawGuess(step, x, middleOf(index), row)),
    ...labels.map((one, index) =>
      one ? label(one.text, left - 14, middleOf(index), { ...one.lettering, anchor: 'end' }) : '',
    ),
    key,
  ]);
}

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
    rows: rowsOf(...pagerButtons(t, page, hasNext, (number) => actionId('review-page', owner, game, number))),
    private: true,
  };
}
