import { channelMention, userMention } from 'discord.js';
import { optionsIn } from '../rules/form-values.ts';
import type { LogLine } from '../rules/log.ts';
import type { OptionName } from '../rules/options.ts';
import type { Schedule } from '../rules/schedule.ts';
import type { Person } from '../rules/schema.ts';
import { formValuesOfServer, type ServerSettings } from '../rules/server.ts';
import { SECOND } from '../rules/time.ts';
import { zoneLabel } from '../rules/zones.ts';
import { actionId, EVERYONE } from './actions.ts';
import { type Message, privateMessage, type Question } from './message.ts';
import { itemName, optionLine, optionText } from './options.ts';
import { fullTime, joinWithDots, lines, safeName, small } from './text.ts';
import { tournamentTitle } from './tournament/formats.ts';
import type { Translator } from './translator.ts';

/** The time in a zone, as text, since a Discord timestamp would show the reader's own time. */
export const clockIn = (t: Translator, timeZone: string, now: number): string =>
  new Intl.DateTimeFormat(t.language, {
    weekday: 'long',
    hour: 'numeric',
    minute: '2-digit',
    timeZone,
  }).format(now);

export function settingsLines(
  t: Translator,
  settings: ServerSettings,
  now: number,
  deleted: OptionName[],
): string {
  const { zone } = settings.calendar;
  const values = { ...formValuesOfServer(settings), timezone: zoneLabel(zone) };
  return lines(
    ...optionsIn(values).map((name) => {
      const value = values[name] ?? '';
      const isExplained =
        value === '' && (name === 'host_role' || name === 'language' || name === 'channels');
      const text = isExplained ? t(`settings.unset.${name}`) : optionText(t, name, value);
      const line = optionLine(t, name, `**${deleted.includes(name) ? t('option.deleted') : text}**`);
      return name === 'timezone'
        ? lines(line, small(t('settings.clock', { time: clockIn(t, zone, now) })))
        : line;
    }),
  );
}

export function movedLines(t: Translator, moved: Schedule[]): string | undefined {
  const line = ({ settings, channel, nextAt }: Schedule): string =>
    joinWithDots(tournamentTitle(t, settings), channelMention(channel), fullTime(nextAt));
  return moved.length > 0 ? lines(t('settings.moved'), ...moved.map(line)) : undefined;
}

export function resetQuestion(t: Translator, admin: string, player?: Person): Question {
  const id = actionId('reset', admin, player?.user ?? EVERYONE);
  if (!player) return { text: t('reset.confirmServer'), answers: [[t('button.resetServer'), id]] };
  return {
    text: t('reset.confirmPlayer', { name: safeName(t, player.name) }),
    answers: [[t('button.resetPlayer'), id]],
  };
}

export const resetDone = (t: Translator, target: string, file: Message['file']): Message => ({
  ...privateMessage(
    lines(
      t(target === EVERYONE ? 'reset.serverDone' : 'reset.playerDone'),
      !file && t('refusal.export-too-large'),
    ),
  ),
  file,
});

export const forgetQuestion = (t: Translator, user: string): Question => ({
  text: t('forget.confirm'),
  answers: [[t('button.deleteData'), actionId('forget', user)]],
});

export const forgotten = (t: Translator): Message =>
  privateMessage(lines(t('forget.done'), small(t('forget.whatStays'))));

export const cancelled = (t: Translator): Message => privateMessage(t('moderation.cancelled'));

export const blocked = (t: Translator, name: string): Message =>
  privateMessage(t('moderation.blocked', { name: safeName(t, name) }));

export const unblocked = (t: Translator, name: string, result: 'done' | 'not-blocked'): Message =>
  privateMessage(
    t(result === 'done' ? 'moderation.unblocked' : 'moderation.notBlocked', { name: safeName(t, name) }),
  );

export const adjusted = (t: Translator, name: string, points: { before: number; after: number }): Message =>
  privateMessage(t('moderation.adjusted', { ...points, name: safeName(t, name) }));

export const exported = (t: Translator, players: number, file: Message['file']): Message => ({
  ...privateMessage(t('moderation.exported', { players })),
  file,
});

/** A log line: who did what, where, with each option's old and new value. Its mentions notify nobody. */
export function logMessage(t: Translator, line: LogLine, at: number): Message {
  const { event, by, player, players, item, before = {}, after = {} } = line;
  const changes = optionsIn(after)
    .filter((name) => (after[name] !== '' && name !== 'format') || before[name] !== undefined)
    .map((name) => {
      const values = [before[name], after[name]].flatMap((value) =>
        value === undefined ? [] : optionText(t, name, value),
      );
      return optionLine(t, name, values.join(' → '));
    });
  const channel = after.channel === undefined && item?.values.channel;
  const named = (user?: string): string => (user ? userMention(user) : t('common.someone'));
  const facts = {
    who: named(by),
    player: t.list((players ?? [player]).map(named)),
    what: item ? itemName(t, item) : '',
  };
  const when = `<t:${Math.floor(at / SECOND)}:f>`;
  return {
    content: joinWithDots(t(`log.${event}`, facts), channel && channelMention(channel), ...changes, when),
  };
}
