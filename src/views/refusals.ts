import { channelMention, hideLinkEmbed, roleMention } from 'discord.js';
import type { GameRefusal } from '../engine/context.ts';
import type { Refusal } from '../rules/refusal.ts';
import { zoneLabel } from '../rules/zones.ts';
import { actionId } from './actions.ts';
import type { Key } from './languages.ts';
import {
  actionMenu,
  button,
  type Message,
  privateMessage,
  type Row,
  rowsOf,
  startButton,
} from './message.ts';
import { permissionNames } from './permissions.ts';
import { stillOpen } from './progress.ts';
import { code, duration, fullTime, joinWithDots, lines, relativeTime, shortened, small } from './text.ts';
import { formatTitle, tournamentTitle } from './tournament/formats.ts';
import type { Arguments, Translator } from './translator.ts';

/** `lives` is null in a game that has none. */
function noCostLine(t: Translator, lives: number | null): string {
  if (lives === null) return t('refusal.free');
  return Number.isFinite(lives) ? t('refusal.freeWithLives', { lives }) : t('refusal.freeUnlimited');
}

/** The command mentions that any refusal's text may use. */
const commandsOf = (t: Translator) => ({
  start: t.command('guess start'),
  status: t.command('guess status'),
  help: t.command('guess help'),
  host: t.command('tournament start'),
  join: t.command('tournament join'),
  duel: t.command('guess duel'),
  upcoming: t.command('tournament upcoming'),
  close: t.command('guess-admin channel close'),
  season: t.command('guess-admin season start'),
});

/** The fields that are ids or lists, as people read them. The words get any other field as it is. */
const readableFields = (t: Translator, refusal: Refusal) => ({
  ...('role' in refusal && { role: roleMention(refusal.role) }),
  ...('channel' in refusal && { channel: channelMention(refusal.channel) }),
  ...('channels' in refusal && { channels: t.list(refusal.channels.map(channelMention)) }),
  ...('format' in refusal && { format: formatTitle(t, refusal.format) }),
  ...('invite' in refusal && { invite: hideLinkEmbed(refusal.invite) }),
});

/** The refusals whose words need only their own fields and the commands. */
type PlainRefusal<Each = Refusal> = Each extends Refusal
  ? `refusal.${Each['refused']}` extends infer Name extends Key
    ? keyof Arguments<Name> extends keyof Each | keyof ReturnType<typeof commandsOf>
      ? Each
      : never
    : never
  : never;

const plainWords = (t: Translator, refusal: PlainRefusal): string =>
  t(`refusal.${refusal.refused}`, { ...commandsOf(t), ...refusal, ...readableFields(t, refusal) } as never);

/** A refusal's text. The compiler demands a case here if the text is missing, or needs more than its fields. */
export function refusalText(t: Translator, refusal: Refusal): string {
  switch (refusal.refused) {
    case 'not-whole':
      return t('refusal.not-whole', refusal.range);
    case 'out-of-range': {
      const key = Number.isSafeInteger(refusal.guess) ? 'refusal.out-of-range' : 'refusal.out-of-range.huge';
      return lines(t(key, { ...refusal.range, guess: refusal.guess }), noCostLine(t, refusal.livesLeft));
    }
    case 'already-tried':
      return lines(plainWords(t, refusal), noCostLine(t, refusal.livesLeft));
    case 'ruled-out':
      return lines(plainWords(t, refusal), stillOpen(t, refusal.open));
    case 'bad-option': {
      const { option, allowed } = refusal;
      return t(option === 'lives' ? 'refusal.bad-option.lives' : 'refusal.bad-option', {
        ...allowed,
        option,
      });
    }
    case 'unknown-choice':
      return t('refusal.unknown-choice', { ...refusal, choices: t.list(refusal.choices.map(code), 'or') });
    case 'daily-played':
      return t('refusal.daily-played', { when: relativeTime(refusal.nextAt) });
    case 'cooling-down':
      return t('refusal.cooling-down', { when: relativeTime(refusal.until) });
    case 'too-new':
      return t(`refusal.too-new.${refusal.what}`, { when: relativeTime(refusal.at) });
    case 'not-open':
      if (refusal.opensAt === null) return t('refusal.not-open.sentEarly');
      return t('refusal.not-open', { when: relativeTime(refusal.opensAt) });
    case 'past-time':
      return t('refusal.past-time', { when: fullTime(refusal.at) });
    case 'overlaps-schedule':
    case 'schedule-clash':
      return t(`refusal.${refusal.refused}`, {
        format: formatTitle(t, refusal.format),
        when: fullTime(refusal.opensAt),
      });
    case 'ambiguous-duration':
      return t('refusal.ambiguous-duration', {
        minutes: duration(t, refusal.minutes),
        months: duration(t, refusal.months),
      });
    case 'ambiguous-zone':
      return t('refusal.ambiguous-zone', { zones: t.list(refusal.choices.map(zoneLabel).map(code), 'or') });
    case 'ambiguous-time': {
      const { readings, spellings = [] } = refusal;
      const listed = readings.map((at, index) =>
        joinWithDots(`- ${fullTime(at)}`, spellings[index] && code(spellings[index])),
      );
      return t('refusal.ambiguous-time', { readings: lines(...listed) });
    }
    case 'bad-prize':
    case 'bad-role':
      return t(`refusal.${refusal.refused}`, { cause: t(`role.cause.${refusal.problem}`) });
    case 'season-role':
      return t('refusal.season-role', {
        role: roleMention(refusal.role),
        cause: t(`role.cause.${refusal.problem}`),
      });
    case 'bad-ping':
      return t(`refusal.bad-ping.${refusal.problem}`);
    case 'cannot-post':
      return t('refusal.cannot-post', {
        channel: channelMention(refusal.channel),
        permissions: permissionNames(t, refusal.missing),
      });
    case 'unanswerable':
      return '';
    default:
      return plainWords(t, refusal);
  }
}

function gameName(t: Translator, about: NonNullable<GameRefusal['about']>): string {
  if (about === 'solo') return t('solo.yours');
  if (about === 'giveaway') return t('item.giveaway');
  if (about === 'duel') return t('duel.title');
  if (about === 'channel') return t('channel.this');
  return about === 'daily' ? t('daily.yours') : formatTitle(t, about);
}

function nextStepButtons(t: Translator, refusal: GameRefusal): Row[] | undefined {
  if (refusal.retry) return rowsOf(button(t('button.tryAgain'), refusal.retry, 'primary'));
  if (refusal.refused === 'no-game') return startButton(t);
  if (refusal.refused === 'not-entered')
    return rowsOf(
      button(t('button.join'), actionId('join', refusal.tournament), 'primary'),
      button(t('button.standings'), actionId('standings', refusal.tournament)),
    );
  if (refusal.refused === 'which-one') {
    const { choices, action, value = '' } = refusal;
    const entries = choices.map((one, index) => ({
      label: shortened(joinWithDots(`${index + 1}. ${tournamentTitle(t, one)}`, one.reward)),
      value: [action, one.id, value].join(':'),
    }));
    return [actionMenu(entries, t('refusal.which-one.choose'))];
  }
  if (refusal.refused !== 'out-of-range' || !refusal.fitsIn) return undefined;
  const { guess, fitsIn: game } = refusal;
  const id =
    game.kind === 'channel'
      ? actionId('hunt-tap', game.count, guess)
      : actionId('tap', game.id, game.round, guess);
  return rowsOf(button(t(`button.playIn.${game.kind}`, { guess }), id, 'primary'));
}

export function refusalMessage(t: Translator, refusal: GameRefusal): Message {
  // The words about a time name `when`, which no language translates.
  const text =
    'option' in refusal && refusal.option === 'duration'
      ? refusalText(t, refusal).replaceAll('`when`', '`duration`')
      : refusalText(t, refusal);
  return {
    ...privateMessage(lines(text, refusal.about && small(gameName(t, refusal.about)))),
    rows: nextStepButtons(t, refusal),
  };
}

export const apology = (t: Translator, mayBeSaved: boolean): Message =>
  privateMessage(t(mayBeSaved ? 'common.notSure' : 'common.apology', { status: t.command('guess status') }));
