import type { GameRefusal } from '../engine/context.ts';
import { startButton } from './buttons.ts';
import { type Message, whisper } from './message.ts';
import { refusalWords } from './refusal-words.ts';
import { lines, small } from './text.ts';
import { formatTitle } from './tournaments/formats.ts';
import type { Translator } from './translator.ts';

function gameName(t: Translator, about: NonNullable<GameRefusal['about']>): string {
  if (about === 'solo') return t('solo.yours');
  if (about === 'channel') return t('channel.this');
  return about === 'daily' ? t('daily.yours') : formatTitle(t, about);
}

export function refusalMessage(t: Translator, refusal: GameRefusal): Message {
  return {
    ...whisper(lines(refusalWords(t, refusal), refusal.about && small(gameName(t, refusal.about)))),
    rows: refusal.refused === 'no-game' ? startButton(t) : undefined,
  };
}

export const apology = (t: Translator, mayBeSaved: boolean): Message =>
  whisper(t(mayBeSaved ? 'common.notSure' : 'common.apology', { status: t.command('guess status') }));
