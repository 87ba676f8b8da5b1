// npx tsx scripts/font-widths.ts: writes the table of the font's widths again, after the font has changed.
import { writeFileSync } from 'node:fs';
import { measureFont } from './lib/font.ts';

const table = new URL('../src/views/pictures/font-widths.json', import.meta.url);
writeFileSync(table, `${JSON.stringify(measureFont(), null, 2)}\n`);
