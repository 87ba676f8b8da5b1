import { sizeOf } from '../../rules/range.ts';
import type { Review, Step } from '../../rules/review.ts';
import { box, INK, label, MARGIN, picture, shape, WIDTH, widthOf } from './svg.ts';

const TOP = 112;
const TALLEST_ROW = 48;
const TALLEST_CHART = 640;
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
  const [from, to] = [warp(range.min - 0.5), warp(range.max + 0.5)];
  return (value) => left + ((warp(value) - from) / (to - from)) * (right - left);
}

const colourOf = ({ answer, wasLie }: Step): string =>
  answer === 'right' ? INK.hit : wasLie ? INK.lie : INK.text;

function drawBars(step: Step, x: Scale, top: number, height: number): string {
  const bars = step.spans.map(({ min, max, doubtful }) =>
    box(
      x(min - 0.5),
      top,
      Math.max(3, x(max + 0.5) - x(min - 0.5)),
      height,
      doubtful ? INK.doubtful : INK.bar,
    ),
  );
  return bars.join('');
}

function drawGuess(step: Step, x: Scale, middle: number, row: number): string {
  const outline = row >= LABELLED_ROW ? { stroke: INK.ground, 'stroke-width': 3 } : undefined;
  const r = step.answer === 'right' ? 11 : Math.max(2, Math.min(10, row / 3));
  return shape('circle', { cx: x(step.guess), cy: middle, r, fill: colourOf(step), ...outline });
}

function footnote({ range, liar }: Review): string {
  if (liar) return 'Dim: possible only if a hint lied. Gold: the lie.';
  return sizeOf(range) > LARGEST_EVEN_RANGE
    ? 'Bars: still possible. Zoomed in near the number.'
    : 'Bars: still possible. Dots: your guesses.';
}

export function reviewSvg(review: Review): string {
  const { steps, range, secret } = review;
  const row = Math.min(TALLEST_ROW, TALLEST_CHART / steps.length);
  const isLabelled = row >= LABELLED_ROW;
  const size = Math.min(26, row * 0.8);
  const widest = Math.max(
    ...steps.map(({ guess, turn }) =>
      widthOf(isLabelled ? `${guess} ▼` : `#${turn}`, isLabelled ? size : 22),
    ),
  );
  const [left, right] = [MARGIN + widest + 12, WIDTH - MARGIN];
  const x = scaleOf(review, left, right);
  const bottom = TOP + row * steps.length;
  const gap = row >= 8 ? row * 0.12 : -0.3;
  const middleOf = (index: number): number => TOP + row * (index + 0.5);

  const bars = steps.map((step, index) => {
    const [top, height] = [TOP + row * index + gap, row - 2 * gap];
    return (row >= 8 ? box(left, top, right - left, height, INK.track) : '') + drawBars(step, x, top, height);
  });
  const labelEvery = Math.ceil(steps.length / 8);
  const labels = steps.map((step, index) => {
    const [at, anchor] = [[left - 14, middleOf(index)] as const, 'end' as const];
    if (isLabelled)
      return label(`${step.guess} ${MARKS[step.answer]}`, ...at, {
        anchor,
        size,
        fill: colourOf(step),
        bold: true,
      });
    return index % labelEvery === 0
      ? label(`#${step.turn}`, ...at, { anchor, size: 22, fill: INK.faint })
      : '';
  });
  const secretLine = { x1: x(secret), x2: x(secret), y1: TOP - 6, y2: bottom + 6 };

  return picture(bottom + 68, [
    label(`Closing in on ${secret}`, MARGIN, 44, { size: 30, bold: true }),
    label(`${range.min}`, left, TOP - 22, { size: 22, fill: INK.faint }),
    label(`${range.max}`, right, TOP - 22, { size: 22, fill: INK.faint, anchor: 'end' }),
    ...bars,
    shape('line', { ...secretLine, stroke: INK.hit, 'stroke-width': 3, 'stroke-dasharray': '7 6' }),
    ...steps.map((step, index) => drawGuess(step, x, middleOf(index), row)),
    ...labels,
    label(footnote(review), MARGIN, bottom + 36, { size: 24, fill: INK.faint }),
  ]);
}
