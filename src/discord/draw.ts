import { createRequire } from 'node:module';
import { FONT_FAMILY } from '../views/pictures/svg.ts';

const FONTS = ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'];

/** At some 30 ms each, more would keep their askers waiting. */
const MOST_WAITING = 12;

let waiting = 0;
let lastInLine: Promise<unknown> = Promise.resolve();

async function rasterise(svg: string): Promise<Buffer> {
  const { renderAsync } = await import('@resvg/resvg-js');
  const fontFiles = FONTS.map((file) =>
    createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${file}`),
  );
  const image = await renderAsync(svg, {
    font: { loadSystemFonts: false, fontFiles, defaultFontFamily: FONT_FAMILY },
  });
  return image.asPng();
}

/** Draws on Node's thread pool, one picture at a time, because SQLite needs that pool too. Null if the queue is long. */
export async function draw(svg: string): Promise<Buffer | null> {
  if (waiting >= MOST_WAITING) return null;
  waiting += 1;
  const drawn = lastInLine
    .then(() => rasterise(svg))
    .finally(() => {
      waiting -= 1;
    });
  lastInLine = drawn.catch(() => {});
  return drawn;
}
