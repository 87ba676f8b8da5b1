import * as z from 'zod/mini';
import { LOG_EVENTS } from '../../rules/log.ts';
import { ITEM_NAMES, OPTION_NAMES } from '../../rules/terms.ts';
import { FEATURE_KINDS, NOTICE_NAMES, PRIORITIES, REMOVAL_CAUSES } from '../jobs.ts';
import type { Kind, Records } from '../records.ts';
import { channelSchema } from './channel.ts';
import { dailyPostSchema, tallySchema } from './daily.ts';
import { duelSchema } from './duel.ts';
import { flag, maybeText, number, text, userText } from './fields.ts';
import { pastSchema, playerSchema, sessionSchema } from './people.ts';
import { scheduleSchema } from './schedule.ts';
import { seasonSchema } from './season.ts';
import { activeIdsSchema, serverSchema } from './server.ts';
import { entrantSchema, tournamentSchema } from './tournament.ts';

const timing = z.object({
  dueAt: number,
  priority: z.enum(PRIORITIES),
  revision: number,
  triedAt: z.optional(number),
});
const subject = z.object({ kind: z.enum(FEATURE_KINDS), id: text });
const notice = z.object({
  name: z.enum(NOTICE_NAMES),
  number,
  language: z.optional(text),
});
const values = z.partialRecord(z.enum(OPTION_NAMES), userText);
const logLine = z.object({
  event: z.enum(LOG_EVENTS),
  by: z.optional(text),
  player: z.optional(text),
  item: z.optional(z.object({ name: z.enum(ITEM_NAMES), values })),
  before: z.optional(values),
  after: z.optional(values),
});
const card = z.object({ name: text, channel: text, messageId: maybeText, serial: number, isNews: flag });

/** The stored format. The annotation makes the compiler hold each schema to its record's type. */
export const SCHEMAS: { [K in Kind]: z.ZodMiniType<Records[K]> } = {
  seat: sessionSchema,
  past: pastSchema,
  player: playerSchema,
  server: serverSchema,
  agenda: activeIdsSchema,
  channel: channelSchema,
  latest: z.object({ tournament: maybeText, giveaway: maybeText }),
  cards: z.object({ live: z.array(card), stale: z.array(card), lastSerial: number }),
  season: seasonSchema,
  daily: dailyPostSchema,
  tally: tallySchema,
  schedule: scheduleSchema,
  tournament: tournamentSchema,
  entrant: entrantSchema,
  duel: duelSchema,
  bar: z.object({ until: number, times: number }),
  ban: z.object({}),
  job: z.discriminatedUnion('kind', [
    z.extend(timing, {
      kind: z.literal('post'),
      subject,
      channel: text,
      notice,
      tried: z.optional(z.object({ mark: text, card: z.optional(text) })),
    }),
    z.extend(timing, { kind: z.literal(['refresh', 'move-role', 'advance', 'retire']), subject }),
    z.extend(timing, { kind: z.literal('lift-limit'), event: text, user: text }),
    z.extend(timing, { kind: z.literal('lapse'), user: text }),
    z.extend(timing, { kind: z.literal('remove'), cause: z.enum(REMOVAL_CAUSES), user: maybeText }),
    z.extend(timing, { kind: z.literal('log'), id: text, line: logLine, channel: text, language: text }),
    z.extend(timing, { kind: z.literal('welcome'), channel: text, language: text }),
    z.extend(timing, { kind: z.literal('purge') }),
  ]),
  meta: z.object({
    format: number,
    commandsIn: maybeText,
    id: maybeText,
    application: maybeText,
    predatesIds: flag,
    backupProblem: maybeText,
  }),
};

export const KINDS = Object.keys(SCHEMAS) as Kind[];
