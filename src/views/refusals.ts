import type { GameRefusal } from '../engine/context.ts';
import { actionId } from './actions.ts';
import { button, Primary, rowsOf, startButton } from './buttons.ts';
import { type Message, type Row, whisper } from './message.ts';
import { refusalWords } from './refusal-words.ts';
import { lines, small } from './text.ts';
import { formatTitle } from './tournament/formats.ts';
import type { Translator } from './translator.ts';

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
    ...whisper(lines(refusalWords(t, refusal), refusal.about && small(gameName(t, refusal.about)))),
    rows: nextStepButtons(t, refusal),
  };
}

export const apology = (t: Translator, mayBeSaved: boolean): Message =>
  whisper(t(mayBeSaved ? 'common.notSure' : 'common.apology', { status: t.command('guess status') }));
