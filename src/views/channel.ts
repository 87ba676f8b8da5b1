import { channelMention, roleMention } from 'discord.js';
import type { ChannelOutcome, ChannelSummary } from '../engine/channel.ts';
import type { SetUp } from '../engine/features/setting-up.ts';
import { type Find, type GameChannel, MISSES_FOR_A_CLUE } from '../rules/channel.ts';
import { padFor } from '../rules/game/pad.ts';
import type { Revealed } from '../rules/hunt.ts';
import { sizeOf } from '../rules/range.ts';
import { isRankedRange } from '../rules/scoring.ts';
import { actionId } from './actions.ts';
import { button, COLOURS, type Message, padRows, privateMessage, type Row, rowsOf } from './message.ts';
import { type PostingProblem, roleFailureLine, setUpWarning } from './permissions.ts';
import { huntLines, missLine, shareLines, stillOpen } from './progress.ts';
import { asHashed, proofButton } from './proof.ts';
import { ARROWS, duration, joinWithDots, lines, safeName, small } from './text.ts';
import { shortName } from './tournament/formats.ts';
import type { Translator } from './translator.ts';

const typeButton = (t: Translator, { count }: ChannelSummary) =>
  button(t('button.type'), actionId('hunt', count), 'primary');

const padOf = ({ settings, open, count }: ChannelSummary): Row[] =>
  settings.hints === 'arrows'
    ? padRows(padFor(settings, open), (number) => actionId('hunt-tap', count, number))
    : [];

const parityLine = (t: Translator, isOdd: boolean): string =>
  t(isOdd ? 'channel.clue.odd' : 'channel.clue.even');

function knownLines(t: Translator, { settings, open, clues }: ChannelSummary): string {
  if (settings.hints === 'arrows') return huntLines(t, settings, open);
  if (settings.hints === 'none') return t('channel.noHints');
  return lines(
    sizeOf(open) < sizeOf(settings) && huntLines(t, settings, open),
    clues.isOdd !== null && parityLine(t, clues.isOdd),
    clues.lastDigit !== null && t('channel.clue.digit', { digit: clues.lastDigit }),
    t('channel.clueEvery', { misses: MISSES_FOR_A_CLUE }),
  );
}

/** There is always one such line, so that the pad under it holds still. */
function lastGuessLine(t: Translator, { lastMiss }: ChannelSummary): string {
  if (!lastMiss) return t('channel.noGuess');
  const { guess, hint, name } = lastMiss;
  return t('channel.lastGuess', { guess, mark: hint ? ARROWS[hint] : '❌', name: shortName(t, name) });
}

/** The live card. It has no content, so an edit leaves the news above it as it was. */
export function channelCard(t: Translator, game: ChannelSummary): Message {
  const { count, settings, role, roleFailure } = game;
  return {
    embed: {
      color: COLOURS.playing,
      title: joinWithDots(t('channel.title', { count }), !isRankedRange(settings) && t('solo.practice')),
      description: lines(
        t('channel.goal', settings),
        knownLines(t, game),
        lastGuessLine(t, game),
        settings.cooldown > 0 && t('channel.cooldown', { wait: duration(t, settings.cooldown) }),
        role &&
          (roleFailure
            ? roleFailureLine(t, role, roleFailure)
            : t('channel.role', { role: roleMention(role) })),
      ),
    },
    rows: [...padOf(game), ...rowsOf(typeButton(t, game), proofButton(t, game.commitment, game.previous))],
  };
}

export const channelOpening = (t: Translator, game: ChannelSummary, canType: boolean): Message => ({
  ...channelCard(t, game),
  content: lines(
    t('channel.opening'),
    t(canType ? 'channel.typingOn' : 'guess.tapButton', { guess: t.command('guess n') }),
  ),
});

export function findMessage(t: Translator, find: Find, next: ChannelSummary): Message {
  const content = lines(
    t('hunt.correct', { guess: find.secret }),
    t('channel.found', { name: safeName(t, find.finder?.name ?? ''), guesses: find.guesses }),
    shareLines(t, find.shares),
  );
  return { ...channelCard(t, next), content };
}

function latestClue(t: Translator, { clues, open }: ChannelSummary): string {
  if (clues.latest === 'parity') return parityLine(t, clues.isOdd === true);
  return clues.latest === 'digit'
    ? t('channel.clue.digit', { digit: clues.lastDigit ?? 0 })
    : t('channel.clue.half', open);
}

export const clueMessage = (t: Translator, game: ChannelSummary): Message => ({
  ...channelCard(t, game),
  content: latestClue(t, game),
});

export const channelClosed = (t: Translator, last: Find): Message => ({
  content: t('channel.closed', { secret: asHashed(last) }),
  rows: rowsOf(proofButton(t, null, last)),
});

/** The card of a number that is no longer secret. */
export const finishedCard = (t: Translator, found: Revealed & { count: number }): Message => ({
  embed: {
    color: COLOURS.quiet,
    title: t('channel.title', found),
    description: t('channel.wasFound', { secret: asHashed(found) }),
  },
  rows: rowsOf(proofButton(t, null, found)),
});

/** A card that a newer one for the same number has replaced. */
export const replacedCard = (t: Translator, commitment: string | null): Message => ({
  keepsEmbed: true,
  rows: rowsOf(proofButton(t, commitment, null)),
});

/** The card of a game that is no longer in this channel. */
export const abandonedCard = (t: Translator, commitment: string | null, movedTo?: string): Message => ({
  content: movedTo ? t('channel.moved', { channel: channelMention(movedTo) }) : t('channel.gone'),
  rows: rowsOf(proofButton(t, commitment, null)),
});

export const channelMiss = (t: Translator, { guess, hint }: NonNullable<ChannelOutcome['miss']>): string =>
  hint ? missLine(t, guess, hint) : t('channel.notIt', { guess });

/** The reply to a guess. A find or a clue is public. A miss is a short line, or a private card after a button. */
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
  { isNew, settings, movingRole: { role } }: SetUp<GameChannel>,
  canType: boolean,
  problem: PostingProblem | null,
): Message {
  return privateMessage(
    lines(
      t(isNew ? 'channel.opened' : 'channel.changed'),
      t('channel.goal', settings),
      t('channel.hintStyle', { style: t(`option.hints.${settings.hints}`) }),
      settings.cooldown > 0 && t('channel.cooldown', { wait: duration(t, settings.cooldown) }),
      role && t('channel.role', { role: roleMention(role) }),
      problem && setUpWarning(t, problem, 'channel'),
      small(t(canType ? 'channel.typingOn' : 'channel.typingOff', { guess: t.command('guess n') })),
    ),
  );
}

export const channelClosedMessage = (t: Translator, secret: number | null): Message =>
  privateMessage(
    secret === null ? t('moderation.discarded') : t('channel.closed', { secret: String(secret) }),
  );
