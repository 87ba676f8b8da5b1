import type { SoloOutcome } from '../../engine/solo/outcome.ts';
import { sizeOf } from '../../rules/range.ts';
import { practiceReason } from '../../rules/scoring/points.ts';
import { actionId, button, Danger, Primary, rowsOf, Success } from '../buttons.ts';
import { COLOURS, type Mention, type Message, type Row } from '../message.ts';
import { progressLines } from '../progress.ts';
import { dotted, lines, plainName, span } from '../text.ts';
import { headline } from './headline.ts';

/** Four rows of five, leaving Discord's fifth row for Guess and Give up. */
const MOST_NUMBER_BUTTONS = 20;

function numbersToTap({ progress: { open } }: SoloOutcome): number[] {
  if (!open || sizeOf(open) > MOST_NUMBER_BUTTONS) return [];
  return Array.from({ length: sizeOf(open) }, (_, index) => open.min + index);
}

function liveButtons(outcome: SoloOutcome): Row[] {
  const { owner, id } = outcome;
  return [
    ...rowsOf(
      ...numbersToTap(outcome).map((number) => button(`${number}`, actionId('pick', owner.user, id, number))),
    ),
    ...rowsOf(
      button('Guess', actionId('ask', owner.user, id), Primary),
      button('Give up', actionId('quit', owner.user, id), Danger),
    ),
  ];
}

export function endButtons({ owner, id, daily, progress }: SoloOutcome, withTable = true): Row[] {
  return rowsOf(
    daily
      ? button('Share', actionId('share', owner.user, id), Success)
      : button('Play again', actionId('again', owner.user, id), Success),
    progress.count > 0 && button('Review', actionId('review', owner.user, id)),
    daily !== null && withTable && button("Today's table", actionId('daily')),
  );
}

function title({ owner, daily, progress: { setup } }: SoloOutcome): string {
  const game = daily ? `daily puzzle · ${daily}` : `${setup.liar ? 'liar ' : ''}game · ${span(setup)}`;
  return dotted(`${plainName(owner.name)}'s ${game}`, practiceReason(setup) && 'practice');
}

export function soloCard(outcome: SoloOutcome, mention: Mention): Message {
  const { event, progress } = outcome;
  const tap = numbersToTap(outcome).length > 0 ? 'a number' : '**Guess**';
  const isOpening = event !== 'guessed' && event !== 'quit';
  return {
    content: lines(headline(outcome), isOpening && `-# Tap ${tap}, or use ${mention('guess n')}.`),
    embed: {
      color: COLOURS[progress.state === 'quit' ? 'quiet' : progress.state],
      author: { name: title(outcome) },
      description: progressLines(progress),
    },
    rows: progress.state === 'playing' ? liveButtons(outcome) : endButtons(outcome),
    private: outcome.private || event === 'already-playing',
  };
}
