import { closest } from './closest.ts';
import { golf } from './golf.ts';
import { knockout } from './knockout.ts';
import { race } from './race.ts';

export const FORMATS = { race, golf, closest, knockout };
export type FormatName = keyof typeof FORMATS;
export type RoundsFormatName = Exclude<FormatName, 'knockout'>;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
