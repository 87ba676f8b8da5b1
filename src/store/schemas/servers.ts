import * as z from 'zod/mini';
import { HINT_STYLES } from '../../rules/channel/terms.ts';
import { DIFFICULTY_NAMES } from '../../rules/game/setup.ts';
import { SEASON_LENGTHS } from '../../rules/scoring/season.ts';
import {
  flag,
  hunt,
  maybeNumber,
  maybeText,
  movingRole,
  number,
  person,
  range,
  share,
  text,
} from './fields.ts';

export const serverSchema = z.object({
  calendar: z.object({ zone: text, pinned: z.nullable(z.object({ day: number, lastsUntil: number })) }),
  hostRole: maybeText,
  difficulty: z.enum(DIFFICULTY_NAMES),
  private: flag,
  language: maybeText,
  channels: z.array(text),
  streak: z.object({ current: number, record: number }),
  hasBot: flag,
});

export const agendaSchema = z.object({
  tournaments: z.array(text),
  schedules: z.array(text),
  gameChannels: z.array(text),
});

const terms = z.extend(range, { hints: z.enum(HINT_STYLES), cooldown: number });
const current = z.object({
  count: number,
  terms,
  hunt,
  openedAt: maybeNumber,
  misses: number,
  clues: number,
});
const find = z.object({
  secret: number,
  salt: text,
  finder: z.nullable(person),
  shares: z.array(z.extend(share, { isSeasonFull: flag })),
  guesses: number,
});

export const channelSchema = z.object({
  channel: text,
  terms,
  current: z.nullable(current),
  last: z.nullable(find),
  movingRole,
  language: text,
});

export const seasonSchema = z.object({
  number,
  endsAt: maybeNumber,
  length: z.enum(SEASON_LENGTHS),
  judging: maybeNumber,
  champions: z.array(z.object({ season: number, user: text, points: number })),
  channel: text,
  language: text,
  movingRole,
});
