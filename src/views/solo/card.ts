import type { SoloOutcome } from '../../engine/solo/outcome.ts';
import { sizeOf } from '../../rules/range.ts';
import { practiceReason } from '../../rules/scoring/points.ts';
import { actionId, button, Danger, Primary, rowsOf, Success } from '../buttons.ts';
import { COLOURS, type Message, type Row } from '../message.ts';
import { progressLines } from '../progress.ts';
import { dotted, lines, plainName, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { headline } from './headline.ts';

/** Four rows of five, leaving Discord's fifth row for Guess and Give up. */
const MOST_NUMBER_BUTTONS = 20;

function numbersToTap({ progress: { open } }: SoloOutcome): number[] {
  if (!open || sizeOf(open) > MOST_NUMBER_BUTTONS) return [];
  return Array.from({ length: sizeOf(open) }, (_, index) => open.min + index);
}

function liveButtons(t: Translator, outcome: SoloOutcome): Row[] {
  const { owner, id } = outcome;
  return [
    ...rowsOf(
      ...numbersToTap(outcome).map((number) => button(`${number}`, actionId('pick', owner.user, id, number))),
    ),
    ...rowsOf(
      button(t('button.guess'), actionId('ask', owner.user, id), Primary),
      button(t('button.giveUp'), actionId('quit', owner.user, id), Danger),
    ),
  ];
}

export function endButtons(
  t: Translator,
  { owner, id, daily, progress }: SoloOutcome,
  withTable = true,
): Row[] {
  return rowsOf(
    daily
      ? button(t('button.share'), actionId('share', owner.user, id), Success)
      : button(t('button.playAgain'), actionId('again', owner.user, id), Success),
    progress.count > 0 && button(t('button.review'), actionId('review', owner.user, id)),
    daily !== null && withTable && button(t('button.todaysTable'), actionId('daily')),
  );
}

function title(t: Translator, { owner, daily, progress: { setup } }: SoloOutcome): string {
  const name = plainName(t, owner.name);
  const game = daily
    ? t('daily.title', { name, day: daily })
    : t(setup.liar ? 'solo.liarTitle' : 'solo.title', { name, min: setup.min, max: setup.max });
  return dotted(game, practiceReason(setup) && t('solo.practice'));
}

function howToGuess(t: Translator, outcome: SoloOutcome): string {
  const key = numbersToTap(outcome).length > 0 ? 'guess.tapNumber' : 'guess.tapButton';
  return small(t(key, { guess: t.command('guess n') }));
}

export function soloCard(t: Translator, outcome: SoloOutcome): Message {
  const { event, progress } = outcome;
  const isOpening = event !== 'guessed' && event !== 'quit';
  return {
    content: lines(headline(t, outcome), isOpening && howToGuess(t, outcome)),
    embed: {
      color: COLOURS[progress.state === 'quit' ? 'quiet' : progress.state],
      author: { name: title(t, outcome) },
      description: progressLines(t, progress),
    },
    rows: progress.state === 'playing' ? liveButtons(t, outcome) : endButtons(t, outcome),
    private: outcome.private || event === 'already-playing',
  };
}
