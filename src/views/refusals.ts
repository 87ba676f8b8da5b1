import type { GameRefusal } from '../engine/context.ts';
import type { Refusal } from '../rules/refusal.ts';
import { zoneLabel } from '../rules/zones.ts';
import { actionId } from './actions.ts';
import { button, type Message, Primary, privateMessage, type Row, rowsOf, startButton } from './message.ts';
import { permissionNames } from './permissions.ts';
import { stillOpen } from './progress.ts';
import {
  channelMention,
  code,
  duration,
  fullTime,
  joinWithDots,
  lines,
  quietLink,
  relativeTime,
  roleMention,
  small,
} from './text.ts';
import { formatTitle } from './tournament/formats.ts';
import type { Translator } from './translator.ts';

/** `lives` is null in a game that has none. */
function noCostLine(t: Translator, lives: number | null): string {
  if (lives === null) return t('refusal.free');
  return Number.isFinite(lives) ? t('refusal.freeWithLives', { lives }) : t('refusal.freeUnlimited');
}

/** A refusal needs a case here only if its words have arguments other than these commands. */
export function refusalWords(t: Translator, refusal: Refusal): string {
  const commands = {
    start: t.command('guess start'),
    status: t.command('guess status'),
    help: t.command('guess help'),
    host: t.command('tournament start'),
    join: t.command('tournament join'),
    duel: t.command('guess duel'),
    upcoming: t.command('tournament upcoming'),
    close: t.command('guess-admin channel close'),
    season: t.command('guess-admin season start'),
  };
  switch (refusal.refused) {
    case 'not-whole':
      return t('refusal.not-whole', refusal.range);
    case 'out-of-range':
      return lines(
        t(Number.isSafeInteger(refusal.guess) ? 'refusal.out-of-range' : 'refusal.out-of-range.huge', {
          ...refusal.range,
          guess: refusal.guess,
        }),
        noCostLine(t, refusal.livesLeft),
      );
    case 'already-tried':
      return lines(t('refusal.already-tried', refusal), noCostLine(t, refusal.livesLeft));
    case 'bad-option':
      return t(refusal.option === 'lives' ? 'refusal.bad-option.lives' : 'refusal.bad-option', {
        ...refusal.allowed,
        option: refusal.option,
      });
    case 'unknown-choice':
      return t('refusal.unknown-choice', {
        option: refusal.option,
        choices: t.list(refusal.choices.map(code), 'or'),
      });
    case 'needs-bound':
      return t('refusal.needs-bound', refusal);
    case 'wrong-channel':
      return t('refusal.wrong-channel', { channels: t.list(refusal.channels.map(channelMention)) });
    case 'daily-played':
      return t('refusal.daily-played', { when: relativeTime(refusal.nextAt) });
    case 'ambiguous-duration':
      return t('refusal.ambiguous-duration', {
        minutes: duration(t, refusal.minutes),
        months: duration(t, refusal.months),
      });
    case 'bad-age':
      return t('refusal.bad-age', refusal);

    case 'too-new':
      return t(`refusal.too-new.${refusal.what}`, { when: relativeTime(refusal.at) });
    case 'unused-option':
      return t('refusal.unused-option', { option: refusal.option, format: formatTitle(t, refusal.format) });
    case 'needs-lives':
      return t('refusal.needs-lives', { format: formatTitle(t, refusal.format) });
    case 'needs-host-role':
      return t('refusal.needs-host-role', { role: roleMention(refusal.role) });
    case 'bad-prize':
      return t('refusal.bad-prize', { cause: t(`role.cause.${refusal.problem}`) });
    case 'bad-role':
      return t('refusal.bad-role', { cause: t(`role.cause.${refusal.problem}`) });
    case 'tournament-full':
      return t('refusal.tournament-full', refusal);
    case 'not-open':
      if (refusal.opensAt === null) return t('refusal.not-open.sentEarly');
      return t('refusal.not-open', { when: relativeTime(refusal.opensAt) });
    case 'ambiguous-zone':
      return t('refusal.ambiguous-zone', {
        zones: t.list(
          refusal.choices.map((zone) => code(zoneLabel(zone))),
          'or',
        ),
      });
    case 'too-many-channels':
      return t('refusal.too-many-channels', refusal);
    case 'too-many-tournaments':
      return t('refusal.too-many-tournaments', refusal);
    case 'needs-bot':
      return t('refusal.needs-bot', { invite: quietLink(refusal.invite) });
    case 'ruled-out':
      return lines(t('refusal.ruled-out', refusal), stillOpen(t, refusal.open));
    case 'cannot-be':
      return t('refusal.cannot-be', refusal);
    case 'reminders-full':
      return t('refusal.reminders-full', refusal);
    case 'cannot-post':
      return t('refusal.cannot-post', {
        channel: channelMention(refusal.channel),
        permissions: permissionNames(t, refusal.missing),
      });
    case 'cannot-see':
      return t('refusal.cannot-see', { channel: channelMention(refusal.channel) });
    case 'needs-role':
      return t('refusal.needs-role', { role: roleMention(refusal.role) });
    case 'too-long':
      return t('refusal.too-long', refusal);
    case 'too-many-schedules':
      return t('refusal.too-many-schedules', { ...commands, limit: refusal.limit });
    case 'past-time':
      return t('refusal.past-time', { when: fullTime(refusal.at) });
    case 'ambiguous-time':
      return t('refusal.ambiguous-time', {
        readings: lines(
          ...refusal.readings.map((at, index) =>
            joinWithDots(`- ${fullTime(at)}`, refusal.spellings?.[index] && code(refusal.spellings[index])),
          ),
        ),
      });
    case 'bad-ping':
      return t(`refusal.bad-ping.${refusal.problem}`);
    case 'overlaps-schedule':
      return t('refusal.overlaps-schedule', {
        format: formatTitle(t, refusal.format),
        when: fullTime(refusal.opensAt),
      });
    case 'too-many-game-channels':
      return t('refusal.too-many-game-channels', {
        ...commands,
        channels: t.list(refusal.channels.map(channelMention)),
      });
    case 'already-duelling':
      return t('refusal.already-duelling', { channel: channelMention(refusal.channel) });
    case 'cooling-down':
      return t('refusal.cooling-down', { when: relativeTime(refusal.until) });
    case 'unanswerable':
      return '';
    default:
      return t(`refusal.${refusal.refused}`, commands);
  }
}

function gameName(t: Translator, about: NonNullable<GameRefusal['about']>): string {
  if (about === 'solo') return t('solo.yours');
  if (about === 'duel') return t('duel.title');
  if (about === 'channel') return t('channel.this');
  return about === 'daily' ? t('daily.yours') : formatTitle(t, about);
}

function nextStepButtons(t: Translator, refusal: GameRefusal): Row[] | undefined {
  if (refusal.refused === 'no-game') return startButton(t);
  if (refusal.refused !== 'out-of-range' || !refusal.fitsIn) return undefined;
  const { guess, fitsIn: game } = refusal;
  const id =
    game.kind === 'channel'
      ? actionId('hunt-tap', game.count, guess)
      : actionId('tap', game.id, game.round, guess);
  return rowsOf(button(t(`button.playIn.${game.kind}`, { guess }), id, Primary));
}

export function refusalMessage(t: Translator, refusal: GameRefusal): Message {
  return {
    ...privateMessage(lines(refusalWords(t, refusal), refusal.about && small(gameName(t, refusal.about)))),
    rows: nextStepButtons(t, refusal),
  };
}

export const apology = (t: Translator, mayBeSaved: boolean): Message =>
  privateMessage(t(mayBeSaved ? 'common.notSure' : 'common.apology', { status: t.command('guess status') }));
