import * as z from 'zod/mini';
import { CLUE_KINDS } from '../../rules/daily/puzzle.ts';
import { flag, maybeNumber, number, person, text } from './fields.ts';

const clue = z.object({ kind: z.enum(CLUE_KINDS), value: number, upTo: z.optional(number) });

export const dailySchema = z.object({
  day: number,
  date: text,
  clues: z.nullable(z.array(clue)),
  openedAt: number,
  time: number,
  isShared: flag,
});

export const dailyPostSchema = z.object({
  channel: text,
  language: text,
  time: number,
  nextAt: maybeNumber,
  postedOn: number,
  activeOn: number,
  reminders: z.array(z.object({ user: text, day: number })),
});

const solver = z.extend(person, { guesses: number, time: number });

export const tallySchema = z.object({
  days: z.array(z.object({ day: number, date: text, played: number, best: z.array(solver), run: number })),
});
