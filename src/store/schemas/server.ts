import * as z from 'zod/mini';
import { DIFFICULTY_NAMES } from '../../rules/game/settings.ts';
import { flag, maybeText, number, text } from './fields.ts';

export const serverSchema = z.object({
  calendar: z.object({ zone: text, pinned: z.nullable(z.object({ day: number, lastsUntil: number })) }),
  hostRole: maybeText,
  difficulty: z.enum(DIFFICULTY_NAMES),
  private: flag,
  language: maybeText,
  channels: z.array(text),
  streak: z.object({ current: number, record: number }),
  hasZone: flag,
  log: z.nullable(z.object({ channel: text, language: text })),
  accountAge: number,
  memberAge: number,
  hasBot: flag,
  activity: z.object({ until: number, players: number, before: number }),
  welcomedFor: number,
});

export const activeIdsSchema = z.object({
  tournaments: z.array(text),
  schedules: z.array(text),
  gameChannels: z.array(text),
});
