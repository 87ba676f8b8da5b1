import * as z from 'zod/mini';
import { calendarSchema, moveToZone } from './calendar.ts';
import { type FormValues, formValuesOf, readOptions } from './form-values.ts';
import { parseDuration, writeDuration } from './input/duration.ts';
import { DIFFICULTY_NAMES, OPTION_NAMES } from './options.ts';
import { isRefusal, type Refusal } from './refusal.ts';
import { flag, int, maybeText, text } from './schema.ts';
import { serverStreakSchema } from './scoring.ts';
import { endOfPeriod } from './season.ts';
import { DAY } from './time.ts';
import { zoneLabel, zoneNamed } from './zones.ts';

/** What a server's managers choose. */
const serverSettingsSchema = z.object({
  calendar: calendarSchema,
  /** False until a moderator has chosen the time zone, even if that is UTC. */
  hasZone: flag,
  hostRole: maybeText,
  difficulty: z.enum(DIFFICULTY_NAMES),
  private: flag,
  /** The language of public messages. If null, each game uses that of whoever started it. */
  language: maybeText,
  /** Where people may play. Empty means every channel. */
  channels: z.array(text),
  /** The last of those, once it has been deleted. It stays on the list, which would otherwise allow every channel. */
  deletedChannel: z._default(maybeText, null),
  /** The log channel, with the language of whoever chose it. */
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
  deletedChannel: null,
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
  // Keep the count only if it is last week's. The test is 8 days, since a week may gain an hour.
  return { until, players: 0, before: until - activity.until < 8 * DAY ? activity.players : 0 };
}

export const MOST_CHANNELS = 25;

const LONGEST_AGE = 365 * DAY;

/** Converts a server's settings to form values. The time zone is empty if it has never been chosen. */
export const formValuesOfServer = (settings: ServerSettings): FormValues =>
  formValuesOf({
    timezone: settings.hasZone ? zoneLabel(settings.calendar.zone) : null,
    language: settings.language,
    log_channel: settings.log?.channel ?? null,
    host_role: settings.hostRole,
    difficulty: settings.difficulty,
    private: settings.private,
    channels: settings.channels.toSorted().join(' '),
    account_age: writeDuration(settings.accountAge),
    member_age: writeDuration(settings.memberAge),
  });

/** Parses a minimum age. A bare number is days, and an M is a month, since nobody means minutes here. */
function ageIn(option: string, typed = '0'): number | Refusal {
  const age = parseDuration(/\p{L}/u.test(typed) ? typed.replace(/^(\d+ ?)M$/, '$1mo') : `${typed}d`);
  return age <= LONGEST_AGE ? age : { refused: 'bad-age', option };
}

/** Applies a command or a form. `language` is that of whoever sent it. */
export function editServerSettings(
  old: ServerSettings,
  changes: FormValues,
  language: string,
  now: number,
): ServerSettings | Refusal {
  const match = changes.timezone ? zoneNamed(changes.timezone) : old.calendar;
  if (match === null) return { refused: 'unknown-zone' };
  if ('choices' in match) return { refused: 'ambiguous-zone', choices: match.choices };
  const options = readOptions(OPTION_NAMES, { ...formValuesOfServer(old), ...changes });
  if (isRefusal(options)) return options;
  const listed = [...new Set(options.channels?.split(' ').filter(Boolean))];
  const channels = listed.filter((id) => listed.length === 1 || id !== old.deletedChannel);
  if (channels.length > MOST_CHANNELS) return { refused: 'too-many-channels', limit: MOST_CHANNELS };
  const accountAge = ageIn('account_age', options.account_age);
  if (isRefusal(accountAge)) return accountAge;
  const memberAge = ageIn('member_age', options.member_age);
  if (isRefusal(memberAge)) return memberAge;

  const log = changes.log_channel ? { channel: changes.log_channel, language } : old.log;
  return {
    calendar: moveToZone(old.calendar, match.zone, now),
    hasZone: old.hasZone || Boolean(changes.timezone),
    hostRole: options.host_role ?? null,
    difficulty: options.difficulty ?? old.difficulty,
    private: options.private ?? false,
    language: options.language ?? null,
    channels,
    deletedChannel: channels.find((id) => id === old.deletedChannel) ?? null,
    log: options.log_channel ? log : null,
    accountAge,
    memberAge,
  };
}
