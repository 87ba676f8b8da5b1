import { changedIn, type FormValues, versionHashOf } from '../../rules/form-values.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { Schedule } from '../../rules/schedule.ts';
import { editServerSettings, formValuesOfServer, type ServerSettings } from '../../rules/server.ts';
import { keys } from '../../store/keys.ts';
import { type Context, runRequest } from '../context.ts';
import { wakeDailyPost } from '../daily/post.ts';
import { requestJob } from '../jobs.ts';
import { mayView } from '../rights.ts';
import { moveSchedulesToZone } from '../schedule/feature.ts';
import type { Caller, Member } from '../services.ts';
import { logAction } from './log.ts';

export interface SettingsChanged extends ServerSettings {
  /** The schedules whose next run moved because the time zone changed. */
  moved: Schedule[];
}

async function followZone(context: Context, from: string, to: string): Promise<Schedule[]> {
  if (from === to) return [];
  const { place } = context;
  const post = await context.tx.getIfReadable(keys.dailyPost(place));
  if (post?.nextAt) await wakeDailyPost(context, post);
  return moveSchedulesToZone(context, from, to);
}

/** The channels that a change of settings adds or takes away. */
function channelsTouched(before: FormValues, after: FormValues): string[] {
  return (['log_channel', 'channels'] as const).flatMap((name) => {
    const [old = [], chosen = []] = [before, after].map((values) => values[name]?.split(' ') ?? []);
    return [...old, ...chosen].filter((id) => id && old.includes(id) !== chosen.includes(id));
  });
}

/** Edits a server's settings. `change` gets the current values. With a `versionHash`, refuses if they have changed since. */
export function changeSettings(
  caller: Caller<Member>,
  change: (values: FormValues) => FormValues,
  versionHash?: string,
): Promise<SettingsChanged | Refusal> {
  const { actor: member } = caller;
  return runRequest(caller, async (context) => {
    const { tx, server } = context;
    const before = formValuesOfServer(server);
    if (versionHash !== undefined && versionHash !== versionHashOf(before))
      return { refused: 'changed-meanwhile' };
    const changes = changedIn(change(before), before);
    const settings = editServerSettings(server, changes, member.language, context.now);
    if (isRefusal(settings)) return settings;
    const values = formValuesOfServer(settings);
    const isHidden = (channel: string): boolean => member.rightsIn(member.locate(channel)) === 'hidden';
    if (channelsTouched(before, values).some(isHidden)) return { refused: 'channel-hidden' };
    const after = changedIn(values, before);
    if (Object.keys(after).length === 0) return { ...settings, moved: [] };
    // Keep the old log channel for this line, so that clearing it is still logged there.
    tx.put(keys.server(member.place), { ...server, ...settings, log: settings.log ?? server.log });
    const item = { name: 'settings', values: {} } as const;
    await logAction(context, { event: 'changed', item, before: changedIn(before, values), after });
    tx.put(keys.server(member.place), { ...server, ...settings });
    if (after.log_channel) await requestJob(context, { kind: 'post-log' }, context.now, 'result');
    const moved = await followZone(context, server.calendar.zone, settings.calendar.zone);
    return { ...settings, moved: moved.filter((schedule) => mayView(member, schedule)) };
  });
}
