import * as z from 'zod/mini';
import { calendarSchema } from './calendar.ts';
import { DIFFICULTY_NAMES } from './game/settings.ts';
import { flag, int, maybeText, text } from './schema.ts';
import { serverStreakSchema } from './scoring.ts';
import { endOfPeriod } from './season.ts';
import { DAY } from './time.ts';

/** What a server's managers choose. */
const serverSettingsSchema = z.object({
  calendar: calendarSchema,
  /** False until a moderator has chosen the time zone, even if that is UTC. */
  hasZone: flag,
  hostRole: maybeText,
  difficulty: z.enum(DIFFICULTY_NAMES),
  private: flag,
  /** For what a whole channel reads. Null leaves it to whoever starts each thing. */
  language: maybeText,
  /** Where people may play. Empty means every channel. */
  channels: z.array(text),
  /** `language` is that of whoever chose the channel. */
  log: z.nullable(z.object({ channel: text, language: text })),
  /** How old an account and a membership must be to enter for a prize or a reward. */
  accountAge: int,
  memberAge: int,
});
export type ServerSettings = z.infer<typeof serverSettingsSchema>;

export const serverSchema = z.extend(serverSettingsSchema, {
  streak: serverStreakSchema,
  /** False for a server that has the commands but not the bot, whose absence is then no removal. */
  hasBot: flag,
  /** How many have played in the week that ends at `until`, and in the one before. */
  activity: z.object({ until: int, players: int, before: int }),
  /** When the bot joined, if it has posted its welcome for that time. */
  welcomedFor: int,
});
export type Server = z.infer<typeof serverSchema>;

export const NEW_SERVER: Server = {
  calendar: { zone: 'UTC', pinned: null },
  hostRole: null,
  difficulty: 'normal',
  private: false,
  language: null,
  channels: [],
  streak: { current: 0, record: 0 },
  hasZone: false,
  log: null,
  accountAge: 7 * DAY,
  memberAge: 0,
  hasBot: true,
  activity: { until: 0, players: 0, before: 0 },
  welcomedFor: 0,
};

export function activityOf({ activity, calendar }: Server, now: number): Server['activity'] {
  if (now < activity.until) return activity;
  const until = endOfPeriod(calendar, 'week', now);
  // Eight, since a week may gain an hour.
  return { until, players: 0, before: until - activity.until < 8 * DAY ? activity.players : 0 };
}
