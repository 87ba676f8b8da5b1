import type { ChannelOpened } from '../../engine/channel/managing.ts';
import type { ChannelOutcome } from '../../engine/channel/playing.ts';
import { type Message, whisper } from '../message.ts';
import { type PostingObstacle, setUpWarning } from '../permissions.ts';
import { stillOpen } from '../progress.ts';
import { ARROWS, duration, lines, roleMention, safeName, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { channelButtons, channelCard, clueMessage, findMessage } from './card.ts';

export const missLine = (t: Translator, { guess, hint }: NonNullable<ChannelOutcome['miss']>): string =>
  hint ? `${ARROWS[hint]} ${t('channel.hint', { guess, hint })}` : t('channel.notIt', { guess });

/** A find or a clue is everyone's news. A plain miss is a short line, or on a button a card of one's own. */
export function channelReply(t: Translator, outcome: ChannelOutcome, isByButton = false): Message {
  const { game, miss, find, newCard, name } = outcome;
  if (find) return findMessage(t, find, game);
  const said = miss ? missLine(t, miss) : undefined;
  if (newCard) {
    const clue = clueMessage(t, game);
    return { ...clue, content: lines(said, clue.content) };
  }
  if (!miss || isByButton) return { ...channelCard(t, game, true), content: said, private: true };
  return {
    content: lines(said, miss.hint && stillOpen(t, game.open), small(safeName(t, name))),
    rows: channelButtons(t, game),
  };
}

export function channelOpenedMessage(
  t: Translator,
  { isNew, terms, role }: ChannelOpened,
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
