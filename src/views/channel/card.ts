import type { ChannelSummary } from '../../engine/channel/summary.ts';
import { MISSES_FOR_A_CLUE } from '../../rules/channel/clues.ts';
import type { Find } from '../../rules/channel/game-channel.ts';
import { numbersToTap } from '../../rules/game/pad.ts';
import { sizeOf } from '../../rules/range.ts';
import { isRankedRange } from '../../rules/scoring/points.ts';
import { actionId, button, numberRows, Primary, rowsOf } from '../buttons.ts';
import { huntLines, shareLines } from '../hunt.ts';
import { COLOURS, type Message, type Row } from '../message.ts';
import { roleFailureLine } from '../permissions.ts';
import { asHashed, commitmentFooter, saltLine } from '../proof.ts';
import { dotted, duration, lines, roleMention, safeName } from '../text.ts';
import type { Translator } from '../translator.ts';

export const channelButtons = (t: Translator, { count }: ChannelSummary): Row[] =>
  rowsOf(button(t('button.guess'), actionId('hunt', count), Primary));

const tapsOf = ({ terms, open, count }: ChannelSummary): Row[] =>
  terms.hints === 'arrows'
    ? numberRows(numbersToTap(open), (number) => actionId('hunt-tap', count, number))
    : [];

const parityLine = (t: Translator, isOdd: boolean): string =>
  t(isOdd ? 'channel.clue.odd' : 'channel.clue.even');

function knownLines(t: Translator, { terms, open, recent, clues }: ChannelSummary): string {
  if (terms.hints === 'arrows') return huntLines(t, terms, open, recent);
  if (terms.hints === 'none') return t('channel.noHints');
  return lines(
    sizeOf(open) < sizeOf(terms) && huntLines(t, terms, open, []),
    clues.isOdd !== null && parityLine(t, clues.isOdd),
    clues.lastDigit !== null && t('channel.clue.digit', { digit: clues.lastDigit }),
    t('channel.clueEvery', { misses: MISSES_FOR_A_CLUE }),
  );
}

/** The live card. It has no content, so an edit leaves the news above it as it was. */
export function channelCard(t: Translator, game: ChannelSummary, isCopy = false): Message {
  const { count, terms, role, roleFailure, clues } = game;
  return {
    embed: {
      color: COLOURS.playing,
      title: dotted(t('channel.title', { count }), !isRankedRange(terms) && t('solo.practice')),
      description: lines(
        t('channel.goal', terms),
        knownLines(t, game),
        terms.cooldown > 0 && t('channel.cooldown', { wait: duration(t, terms.cooldown) }),
        role &&
          (roleFailure
            ? roleFailureLine(t, role, roleFailure)
            : t('channel.role', { role: roleMention(role) })),
      ),
      // Only a number's first card has its commitment.
      footer: isCopy || clues.latest ? undefined : commitmentFooter(game.commitment),
    },
    rows: [...tapsOf(game), ...channelButtons(t, game)],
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
    saltLine(t, find),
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
  content: lines(t('channel.closed', { secret: asHashed(last) }), saltLine(t, last)),
});
