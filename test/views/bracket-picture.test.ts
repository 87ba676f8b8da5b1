import { createRequire } from 'node:module';
import { Resvg } from '@resvg/resvg-js';
import { expect, test } from 'vitest';
import { measureFont } from '../../scripts/lib/font.ts';
import { draw } from '../../src/discord/payload.ts';
import { newBracket, noteGuess, readyMatches, recordResult } from '../../src/rules/tournament/knockout.ts';
import { bracketSvg } from '../../src/views/pictures/bracket.ts';
import widths from '../../src/views/pictures/font-widths.json' with { type: 'json' };
import { drawableName, label } from '../../src/views/pictures/svg.ts';
import { bracketPicture } from '../../src/views/tournament/formats.ts';
import { english } from '../../src/views/translator.ts';

const fontFiles = [createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf')];
const typeset = (texts) =>
  new Resvg(
    `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" font-family="DejaVu Sans">${texts.map((text) => label(text, 0, 0, { size: 100 })).join('')}</svg>`,
    { font: { loadSystemFonts: false, fontFiles } },
  );
const textsIn = (svg) => [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);

test('the table of widths is that of the installed font', () => expect(widths).toEqual(measureFont()));

test('no character that is let through draws as the box of a missing glyph', () => {
  const outlinesOf = (texts) =>
    typeset(texts)
      .toString()
      .match(/ d="[^"]+"/g);
  const [missing] = outlinesOf(['山']);
  expect(outlinesOf(['김'])).toEqual([missing]);
  const names = Array.from({ length: 0x3100 }, (_, code) => drawableName(String.fromCodePoint(code), 99));
  const outlines = outlinesOf(names.filter((name) => name !== null));
  expect(outlines.length).toBeGreaterThan(2000);
  expect(outlines).not.toContain(missing);
});

test.each(['W', 'i', 'Щж', 'Maximiliana ', 'عبد الرحمن ', 'سـ', 'שלום', '&'])(
  'a long name of %s is cut to fit',
  (part) => {
    const name = drawableName(part.repeat(40), 8);
    expect(name).toMatch(/…$/);
    const { width } = typeset([name]).getBBox();
    expect(width).toBeGreaterThan(450);
    expect(width).toBeLessThanOrEqual(800);
  },
);

test('a name stays text, loses what cannot be drawn, or gives way to its seed', () => {
  const names = [
    '<b>&',
    'Sam 🎮',
    '𝓕𝓪𝓷𝓬𝔂',
    'Zoe\u0308',
    'a\u202e\u0000\ud800b',
    '山田',
    'Kim 김',
    '🎮',
    'สมชาย',
  ];
  const texts = textsIn(bracketSvg(newBracket(names.length), names));
  const expected = ['&#60;b&#62;&#38;', 'Sam', 'Fancy', 'Zoë', 'ab', '#6', '#7', '#8', '#9'];
  expect(texts).toEqual(expect.arrayContaining(expected));
});

test('every size names each entrant once, and the champion again at the end', async () => {
  for (let size = 2; size <= 32; size++) {
    const names = Array.from({ length: size }, (_, seed) => `P${seed}`);
    const drawnNames = (bracket) => textsIn(bracketSvg(bracket, names)).filter((text) => text.includes('P'));
    let bracket = newBracket(size);
    expect(drawnNames(bracket).toSorted()).toEqual(names.toSorted());
    for (let [match] = readyMatches(bracket); match; [match] = readyMatches(bracket)) {
      bracket = recordResult(noteGuess(bracket, match.seeds[1]), match, { winner: match.seeds[1] });
    }
    expect(drawnNames(bracket).toSorted()).toEqual([...names, `★ P${size - 1}`].toSorted());
    expect(bracketSvg(bracket, names)).not.toMatch(/NaN|undefined|Infinity/);
  }
  const png = await draw(bracketSvg(newBracket(32), Array(32).fill('<&>"')));
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([720, 796]);
});

test('a name that the font lacks is drawn as the username', () => {
  const knockout = { bracket: newBracket(2), names: ['紫式部', 'Мария'], usernames: ['murasaki', 'maria'] };
  expect(textsIn(bracketPicture(english, { knockout }).svg)).toEqual(
    expect.arrayContaining(['murasaki', 'Мария']),
  );
});
