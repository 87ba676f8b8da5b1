import type { Translator } from '../translator.ts';
import { caption } from './lettering.ts';
import { box, INK, label, MARGIN, picture, WIDTH, widthOf } from './svg.ts';

export interface Bucket {
  label: string;
  wins: number;
}

const HEADED_TOP = 84;
const ROW = 42;

export function distributionSvg(t: Translator, buckets: Bucket[]): string {
  const heading = caption(t('stats.chart.heading'), 46, { size: 30, bold: true });
  const top = heading ? HEADED_TOP : MARGIN;
  const most = Math.max(...buckets.map(({ wins }) => wins));
  const left = MARGIN + Math.max(...buckets.map((bucket) => widthOf(bucket.label))) + 16;
  const longest = WIDTH - MARGIN - left - widthOf(t.number(most)) - 12;
  const rows = buckets.map((bucket, index) => {
    const middle = top + ROW * (index + 0.5);
    const width = Math.max(4, (bucket.wins / most) * longest);
    const fill = bucket.wins === 0 ? INK.track : bucket.wins === most ? INK.hit : INK.bar;
    return (
      label(bucket.label, left - 16, middle, { anchor: 'end', fill: INK.faint }) +
      box(left, middle - 15, width, 30, fill) +
      (bucket.wins > 0 ? label(t.number(bucket.wins), left + width + 12, middle, { bold: true }) : '')
    );
  });
  return picture(top + ROW * buckets.length + MARGIN, [heading, ...rows]);
}
