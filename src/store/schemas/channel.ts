import * as z from 'zod/mini';
import { HINT_STYLES } from '../../rules/channel.ts';
import { flag, hunt, maybeNumber, movingRole, number, person, range, share, text } from './fields.ts';

const settings = z.extend(range, { hints: z.enum(HINT_STYLES), cooldown: number });
const current = z.object({
  count: number,
  settings,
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
  settings,
  current: z.nullable(current),
  last: z.nullable(find),
  found: z.array(z.object({ count: number, secret: number, salt: text })),
  since: number,
  movingRole,
  language: text,
});
