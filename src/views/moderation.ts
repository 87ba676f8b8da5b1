import type { ServerSettings } from '../engine/moderation/settings.ts';
import { zoneLabel } from '../rules/zones.ts';
import { actionId, confirmation, EVERYONE } from './buttons.ts';
import { LANGUAGES } from './languages.ts';
import { COLOURS, type Message, whisper } from './message.ts';
import { difficultyLabel } from './solo/card.ts';
import { channelMention, lines, roleMention, safeName, small } from './text.ts';
import type { Translator } from './translator.ts';

/** Written out, since a Discord timestamp would show the reader's own time. */
const clockIn = (t: Translator, timeZone: string, now: number): string =>
  new Intl.DateTimeFormat(t.language, {
    weekday: 'long',
    hour: 'numeric',
    minute: '2-digit',
    timeZone,
  }).format(now);

export function settingsMessage(t: Translator, settings: ServerSettings, now: number): Message {
  const { calendar, hostRole, difficulty, language } = settings;
  const channels = settings.channels.map(channelMention).join(' ');
  return {
    embed: {
      color: COLOURS.quiet,
      title: t('settings.title'),
      description: lines(
        t('settings.zone', { zone: zoneLabel(calendar.zone), time: clockIn(t, calendar.zone, now) }),
        hostRole ? t('settings.hostRole', { role: roleMention(hostRole) }) : t('settings.noHostRole'),
        t('settings.difficulty', { difficulty: difficultyLabel(t, difficulty) }),
        t('settings.private', { on: settings.private }),
        language
          ? t('settings.language', { language: LANGUAGES[language]?.name ?? language })
          : t('settings.noLanguage'),
        channels ? t('settings.channels', { channels }) : t('settings.allChannels'),
      ),
      footer: { text: t('settings.footer') },
    },
    private: true,
  };
}

export function confirmReset(t: Translator, admin: string, player?: { user: string; name: string }): Message {
  const id = actionId('reset', admin, player?.user ?? EVERYONE);
  if (!player) return confirmation(t, t('reset.confirmServer'), t('button.resetServer'), id);
  const question = t('reset.confirmPlayer', { name: safeName(t, player.name) });
  return confirmation(t, question, t('button.resetPlayer'), id);
}

export const resetDone = (t: Translator, target: string): Message =>
  whisper(t(target === EVERYONE ? 'reset.serverDone' : 'reset.playerDone'));

export const confirmForget = (t: Translator, user: string): Message =>
  confirmation(t, t('forget.confirm'), t('button.deleteData'), actionId('forget', user));

export const forgotten = (t: Translator): Message =>
  whisper(lines(t('forget.done'), small(t('forget.whatStays'))));

export const cancelled = (t: Translator): Message => whisper(t('moderation.cancelled'));

export const blocked = (t: Translator, name: string): Message =>
  whisper(t('moderation.blocked', { name: safeName(t, name) }));

export const unblocked = (t: Translator, name: string, result: 'done' | 'not-blocked'): Message =>
  whisper(
    t(result === 'done' ? 'moderation.unblocked' : 'moderation.notBlocked', { name: safeName(t, name) }),
  );

export const exported = (t: Translator, players: number, file: Message['file']): Message => ({
  ...whisper(t('moderation.exported', { players })),
  file,
});
