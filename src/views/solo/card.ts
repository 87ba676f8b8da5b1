import type { SoloOutcome } from '../../engine/solo/outcome.ts';
import { padAgainstLiar, padFor } from '../../rules/game/pad.ts';
import { DIFFICULTIES, type Difficulty, type GameSettings } from '../../rules/game/settings.ts';
import { FEWEST_RANKED_NUMBERS, mostRankedLives, practiceReason } from '../../rules/scoring/points.ts';
import { actionId } from '../actions.ts';
import { button, Danger, Primary, padRows, restingPad, rowsOf, Success } from '../buttons.ts';
import { clueLines } from '../daily/clues.ts';
import { COLOURS, type Message, type Row } from '../message.ts';
import { historyLine, openLine, progressLines } from '../progress.ts';
import { dotted, lines, plainName } from '../text.ts';
import type { Translator } from '../translator.ts';
import { headline } from './headline.ts';

function pad({ owner, id, progress: { open, setup, history }, ending }: SoloOutcome): Row[] {
  const idOf = (number: number): string => actionId('pick', owner.user, id, number);
  if (!ending) return padRows(open ? padFor(setup, open) : padAgainstLiar(setup, history), idOf);
  const { secret } = ending;
  return restingPad(padFor(setup, { min: secret, max: secret }), idOf, secret);
}

// Each row of buttons is ordered so that a second tap on the same spot neither ends a game nor starts one.

function liveButtons(t: Translator, { owner, id, event }: SoloOutcome): Row[] {
  if (event === 'asked')
    return rowsOf(
      button(t('button.giveUp'), actionId('give-up', owner.user, id), Danger),
      button(t('button.keepPlaying'), actionId('resume', owner.user, id), Primary),
    );
  return rowsOf(
    button(t('button.type'), actionId('ask', owner.user, id), Primary),
    button(t('button.giveUp'), actionId('quit', owner.user, id)),
  );
}

export const shareButton = (t: Translator, { owner, id }: SoloOutcome) =>
  button(t('button.share'), actionId('share', owner.user, id), Success);

function endButtons(t: Translator, outcome: SoloOutcome): Row[] {
  const { owner, id, daily, progress, score } = outcome;
  const review =
    progress.count > 0 && !daily?.clues && button(t('button.review'), actionId('review', owner.user, id));
  if (daily)
    return rowsOf(button(t('button.todaysTable'), actionId('daily')), shareButton(t, outcome), review);
  const again = button(t('button.playAgain'), actionId('again', owner.user, id), Success);
  const home = button(t('button.home'), actionId('home'));
  if (progress.state === 'quit') return review ? rowsOf(review, home, again) : rowsOf(again);
  return rowsOf(again, review, score?.isDailyOpen ? button(t('button.daily'), actionId('daily')) : home);
}

function title(t: Translator, { owner, daily, progress: { setup } }: SoloOutcome): string {
  const name = plainName(t, owner.name);
  const game = daily
    ? t('daily.title', { name, day: t.day(daily.date) })
    : t(setup.liar ? 'solo.liarTitle' : 'solo.title', { name });
  return dotted(game, practiceReason(setup) && t('solo.practice'));
}

export function practiceNote(t: Translator, setup: GameSettings): string | null {
  const reason = practiceReason(setup);
  if (!reason) return null;
  return reason === 'few-numbers'
    ? t('solo.tooFewNumbers', { fewest: FEWEST_RANKED_NUMBERS })
    : t('solo.tooManyLives', { most: mostRankedLives(setup) });
}

function body(t: Translator, { daily, progress, ending, score }: SoloOutcome): string {
  const clues = daily?.clues && clueLines(t, daily.clues, ending?.secret);
  if (!ending) return clues ? lines(clues, '', openLine(t, progress)) : progressLines(t, progress);
  return lines(
    clues ?? historyLine(t, progress),
    progress.state === 'won' && score?.isDailyOpen && t('solo.dailyAwaits'),
  );
}

export function soloCard(t: Translator, outcome: SoloOutcome): Message {
  const { event, progress, owner } = outcome;
  const note = practiceNote(t, progress.setup);
  return {
    content: headline(t, outcome),
    embed: {
      color: COLOURS[progress.state === 'quit' ? 'quiet' : progress.state],
      author: { name: title(t, outcome) },
      thumbnail: progress.state === 'won' && owner.avatar ? { url: owner.avatar } : undefined,
      description: body(t, outcome) || undefined,
      footer: note ? { text: note } : undefined,
    },
    rows: [...pad(outcome), ...(outcome.ending ? endButtons : liveButtons)(t, outcome)],
    private: outcome.private || event === 'already-playing',
  };
}

export const difficultyLabel = (t: Translator, name: Difficulty): string =>
  t(`difficulty.${name}`, DIFFICULTIES[name]);
