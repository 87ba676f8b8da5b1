import type { ChannelOutcome } from '../../engine/channel/playing.ts';
import type { SetUp } from '../../engine/features/setting-up.ts';
import type { GameChannel } from '../../rules/channel/game-channel.ts';
import { rowsOf } from '../buttons.ts';
import { type Message, whisper } from '../message.ts';
import { type PostingObstacle, setUpWarning } from '../permissions.ts';
import { missLine, stillOpen } from '../progress.ts';
import { duration, lines, roleMention, safeName, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { channelCard, clueMessage, findMessage, typeButton } from './card.ts';

export const channelMiss = (t: Translator, { guess, hint }: NonNullable<ChannelOutcome['miss']>): string =>
  hint ? missLine(t, guess, hint) : t('channel.notIt', { guess });

/** A find or a clue is everyone's news. A plain miss is a short line, or on a button a card of one's own. */
export function channelReply(t: Translator, outcome: ChannelOutcome, isByButton = false): Message {
  const { game, miss, find, newCard, name } = outcome;
  if (find) return findMessage(t, find, game);
  const said = miss ? channelMiss(t, miss) : undefined;
  if (newCard) {
    const clue = clueMessage(t, game);
    return { ...clue, content: lines(said, clue.content) };
  }
  if (!miss || isByButton) return { ...channelCard(t, game), content: said, private: true };
  return {
    content: lines(said, miss.hint && stillOpen(t, game.open), small(safeName(t, name))),
    rows: rowsOf(typeButton(t, game)),
  };
}

export function channelOpenedMessage(
  t: Translator,
  {
    isNew,
    record: {
      terms,
      movingRole: { role },
    },
  }: SetUp<GameChannel>,
  canType: boolean,
  obstacle: PostingObstacle | null,
): Message {
  return whisper(
    lines(
      t(isNew ? 'channel.opened' : 'channel.changed'),
      t('channel.goal', terms),
      t('channel.hintStyle', { style: t(`channel.hints.${terms.hints}`) }),
      terms.cooldown > 0 && t('channel.cooldown', { wait: duration(t, terms.cooldown) }),
      role && t('channel.role', { role: roleMention(role) }),
      obstacle && setUpWarning(t, obstacle, 'channel'),
      small(t(canType ? 'channel.typingOn' : 'channel.typingOff', { guess: t.command('guess n') })),
    ),
  );
}

export const channelClosedMessage = (t: Translator, secret: number | null): Message =>
  whisper(secret === null ? t('moderation.discarded') : t('channel.closed', { secret: String(secret) }));
