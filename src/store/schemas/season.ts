import * as z from 'zod/mini';
import { SEASON_LENGTHS } from '../../rules/season.ts';
import { maybeNumber, movingRole, number, text } from './fields.ts';

export const seasonSchema = z.object({
  number,
  endsAt: maybeNumber,
  length: z.enum(SEASON_LENGTHS),
  bestDays: number,
  judging: maybeNumber,
  champions: z.array(z.object({ season: number, user: text, points: number })),
  channel: text,
  language: text,
  movingRole,
});
