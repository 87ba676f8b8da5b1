import { moveToZone } from '../../rules/calendar.ts';
import { DIFFICULTY_NAMES } from '../../rules/game/settings.ts';
import { parseDuration, writeDuration } from '../../rules/input/duration.ts';
import { choose } from '../../rules/options.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { Schedule } from '../../rules/schedule.ts';
import type { ServerSettings } from '../../rules/server.ts';
import { changedIn, type FormValues, formValuesOf, versionHashOf } from '../../rules/terms.ts';
import { DAY } from '../../rules/time.ts';
import { zoneLabel, zoneNamed } from '../../rules/zones.ts';
import { keys } from '../../store/keys.ts';
import { type Context, runRequest } from '../context.ts';
import { wakeDailyPost } from '../daily/post.ts';
import { moveSchedulesToZone } from '../schedule/feature.ts';
import type { Member, Services } from '../services.ts';
import { logAction } from './log.ts';

export const MOST_CHANNELS = 25;
const LONGEST_AGE = 365 * DAY;

/** A zone that has never been chosen is empty. */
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

/** A bare number is days, and an M is a month, since nobody means minutes here. */
function ageIn(option: string, term: string | undefined): number | Refusal {
  const typed = term || '0';
  const age = parseDuration(/\p{L}/u.test(typed) ? typed.replace(/^(\d+ ?)M$/, '$1mo') : `${typed}d`);
  return age <= LONGEST_AGE ? age : { refused: 'bad-age', option };
}

function settingsAfter({ server: old, actor, now }: Context, changes: FormValues): ServerSettings | Refusal {
  const values = { ...formValuesOfServer(old), ...changes };
  const match = changes.timezone ? zoneNamed(changes.timezone) : old.calendar;
  if (match === null) return { refused: 'unknown-zone' };
  if ('choices' in match) return { refused: 'ambiguous-zone', choices: match.choices };
  const difficulty = choose('difficulty', values.difficulty ?? '', DIFFICULTY_NAMES);
  if (isRefusal(difficulty)) return difficulty;
  const channels = [...new Set(values.channels?.split(' ').filter(Boolean))];
  if (channels.length > MOST_CHANNELS) return { refused: 'too-many-channels', limit: MOST_CHANNELS };
  const accountAge = ageIn('account_age', values.account_age);
  if (isRefusal(accountAge)) return accountAge;
  const memberAge = ageIn('member_age', values.member_age);
  if (isRefusal(memberAge)) return memberAge;
  const log = changes.log_channel ? { channel: changes.log_channel, language: actor.language } : old.log;
  return {
    calendar: moveToZone(old.calendar, match.zone, now),
    hasZone: old.hasZone || Boolean(changes.timezone),
    hostRole: values.host_role || null,
    difficulty,
    private: values.private === 'true',
    language: values.language || null,
    channels,
    log: values.log_channel ? log : null,
    accountAge,
    memberAge,
  };
}

export interface SettingsChanged {
  settings: ServerSettings;
  /** The schedules that have followed a change of zone. */
  moved: Schedule[];
}

async function followZone(context: Context, from: string, to: string): Promise<Schedule[]> {
  if (from === to) return [];
  const { place } = context.actor;
  const post = await context.tx.getIfReadable(keys.dailyPost(place));
  if (post?.nextAt) await wakeDailyPost(context, place, post);
  return moveSchedulesToZone(context, from, to);
}

/** `change` is given the values as they stand. With a `stamp`, they must be as they were when a form was opened. */
export function changeSettings(
  services: Services,
  member: Member,
  change: (values: FormValues) => FormValues,
  stamp?: string,
): Promise<SettingsChanged | Refusal> {
  return runRequest(services, member, async (context): Promise<SettingsChanged | Refusal> => {
    const { tx, server } = context;
    const before = formValuesOfServer(server);
    if (stamp !== undefined && stamp !== versionHashOf(before)) return { refused: 'changed-meanwhile' };
    const settings = settingsAfter(context, changedIn(change(before), before));
    if (isRefusal(settings)) return settings;
    const values = formValuesOfServer(settings);
    const after = changedIn(values, before);
    if (Object.keys(after).length === 0) return { settings, moved: [] };
    // A log channel that is being cleared is still told so.
    tx.put(keys.server(member.place), { ...server, ...settings, log: settings.log ?? server.log });
    await logAction(context, {
      event: 'changed',
      item: { name: 'settings', values: {} },
      before: changedIn(before, values),
      after,
    });
    tx.put(keys.server(member.place), { ...server, ...settings });
    return { settings, moved: await followZone(context, server.calendar.zone, settings.calendar.zone) };
  });
}
