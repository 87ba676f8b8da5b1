import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** Latin, Greek, Cyrillic, Armenian, Hebrew and Arabic; Georgian; more Latin and Greek, and punctuation. */
const BLOCKS = [
  { first: 0, last: 0x6ff },
  { first: 0x10c0, last: 0x10ff },
  { first: 0x1d00, last: 0x203f },
];
const ROW = 64;
const VISIBLE = /[\p{L}\p{N}\p{P}\p{S} ]/u;

/** Each character's advance, in ems, from a TrueType file's `cmap` (format 12) and `hmtx` tables. */
function advancesIn(font: Buffer): Map<number, number> {
  const table = (tag: string): Buffer => font.subarray(font.readUInt32BE(font.indexOf(tag) + 8));
  const cmap = table('cmap');
  const subtables = Array.from({ length: cmap.readUInt16BE(2) }, (_, index) =>
    cmap.subarray(cmap.readUInt32BE(8 + 8 * index)),
  );
  const groups = subtables.find((subtable) => subtable.readUInt16BE(0) === 12);
  if (!groups) throw new Error('The font has no character map of format 12.');
  const metrics = table('hmtx');
  const lastMetric = table('hhea').readUInt16BE(34) - 1;
  const em = table('head').readUInt16BE(18);
  const advances = new Map<number, number>();
  for (let at = 16; at < groups.readUInt32BE(4); at += 12) {
    const first = groups.readUInt32BE(at);
    for (let code = first; code <= groups.readUInt32BE(at + 4); code++) {
      const glyph = groups.readUInt32BE(at + 8) + code - first;
      advances.set(code, metrics.readUInt16BE(4 * Math.min(glyph, lastMetric)) / em);
    }
  }
  return advances;
}

/** The table that `src/views/pictures/svg.ts` reads, from the regular face of DejaVu Sans. */
export function measureFont(): Record<string, string> {
  const path = createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf');
  const advances = advancesIn(readFileSync(path));
  const digitOf = (code: number): string =>
    Math.ceil(VISIBLE.test(String.fromCodePoint(code)) ? (advances.get(code) ?? 0) * 20 : 0).toString(36);
  const rows: Record<string, string> = {};
  for (const { first, last } of BLOCKS) {
    for (let start = first; start < last; start += ROW) {
      const digits = Array.from({ length: ROW }, (_, index) => digitOf(start + index));
      if (digits.some((digit) => digit.length > 1)) throw new Error(`A glyph from ${start} on is too wide.`);
      if (digits.some((digit) => digit !== '0')) rows[start] = digits.join('');
    }
  }
  return rows;
}
