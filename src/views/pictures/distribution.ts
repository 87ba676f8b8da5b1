import type { Translator } from '../translator.ts';
import { box, INK, label, MARGIN, picture, WIDTH, widthOf } from './svg.ts';

export interface Bucket {
  label: string;
  wins: number;
}

const TOP = 84;
const ROW = 42;

export function distributionSvg(t: Translator, buckets: Bucket[]): string {
  const most = Math.max(...buckets.map(({ wins }) => wins));
  const left = MARGIN + Math.max(...buckets.map((bucket) => widthOf(bucket.label))) + 16;
  const longest = WIDTH - MARGIN - left - widthOf(`${most}`) - 12;
  const rows = buckets.map((bucket, index) => {
    const middle = TOP + ROW * (index + 0.5);
    const width = Math.max(4, (bucket.wins / most) * longest);
    const fill = bucket.wins === 0 ? INK.track : bucket.wins === most ? INK.hit : INK.bar;
    return (
      label(bucket.label, left - 16, middle, { anchor: 'end', fill: INK.faint }) +
      box(left, middle - 15, width, 30, fill) +
      (bucket.wins > 0 ? label(`${bucket.wins}`, left + width + 12, middle, { bold: true }) : '')
    );
  });
  const heading = label(t('stats.chart.heading'), MARGIN, 46, { size: 30, bold: true });
  return picture(TOP + ROW * buckets.length + MARGIN, [heading, ...rows]);
}
