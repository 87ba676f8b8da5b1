import type { SoloOutcome } from '../../engine/solo/outcome.ts';
import { numbersToTap, numbersToTapAgainstLiar } from '../../rules/game/pad.ts';
import { DIFFICULTIES, type Difficulty } from '../../rules/game/settings.ts';
import { practiceReason } from '../../rules/scoring/points.ts';
import { actionId, button, Danger, numberRows, Primary, rowsOf, Success } from '../buttons.ts';
import { COLOURS, type Message, type Row, whisper } from '../message.ts';
import { progressLines } from '../progress.ts';
import { dotted, lines, plainName, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { headline } from './headline.ts';

function liveButtons(t: Translator, { owner, id, progress }: SoloOutcome): Row[] {
  const { open, setup, history } = progress;
  const numbers = open ? numbersToTap(open) : numbersToTapAgainstLiar(setup, history);
  return [
    ...numberRows(numbers, (number) => actionId('pick', owner.user, id, number)),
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
    ? t('daily.title', { name, day: t.day(daily) })
    : t(setup.liar ? 'solo.liarTitle' : 'solo.title', { name, min: setup.min, max: setup.max });
  return dotted(game, practiceReason(setup) && t('solo.practice'));
}

const askToGiveUp = (t: Translator, { owner, id }: SoloOutcome): Message => ({
  ...whisper(t('daily.askToGiveUp')),
  rows: rowsOf(
    button(t('button.keepPlaying'), actionId('resume', owner.user, id), Primary),
    button(t('button.giveUp'), actionId('give-up', owner.user, id), Danger),
  ),
});

export function soloCard(t: Translator, outcome: SoloOutcome): Message {
  const { event, progress } = outcome;
  if (event === 'asked') return askToGiveUp(t, outcome);
  const isOpening = event !== 'guessed' && event !== 'quit';
  return {
    content: lines(
      headline(t, outcome),
      isOpening && small(t('guess.tapNumber', { guess: t.command('guess n') })),
    ),
    embed: {
      color: COLOURS[progress.state === 'quit' ? 'quiet' : progress.state],
      author: { name: title(t, outcome) },
      description: progressLines(t, progress),
    },
    rows: progress.state === 'playing' ? liveButtons(t, outcome) : endButtons(t, outcome),
    private: outcome.private || event === 'already-playing',
  };
}

export const difficultyLabel = (t: Translator, name: Difficulty): string =>
  t(`difficulty.${name}`, DIFFICULTIES[name]);
