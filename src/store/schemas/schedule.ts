import * as z from 'zod/mini';
import { REPEATS } from '../../rules/schedule.ts';
import { flag, maybeText, number, text } from './fields.ts';
import { tournamentSettings } from './tournament.ts';

export const scheduleSchema = z.object({
  id: text,
  channel: text,
  host: maybeText,
  editors: z.array(text),
  language: text,
  settings: tournamentSettings,
  first: number,
  zone: text,
  isZoneNamed: flag,
  repeat: z.nullable(z.enum(REPEATS)),
  nextAt: number,
  ping: maybeText,
  emptyRuns: number,
});
