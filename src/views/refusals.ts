import type { GameRefusal } from '../engine/context.ts';
import { startButton } from './buttons.ts';
import { type Mention, type Message, whisper } from './message.ts';
import { refusalWords } from './refusal-words.ts';
import { lines } from './text.ts';
import { FORMAT_WORDS } from './tournaments/formats.ts';

function gameName(about: NonNullable<GameRefusal['about']>): string {
  if (about === 'solo') return '🎲 Your solo game';
  return about === 'daily' ? '📅 Your daily puzzle' : FORMAT_WORDS[about].title;
}

export function refusalMessage(refusal: GameRefusal, mention: Mention): Message {
  return {
    ...whisper(lines(refusalWords(refusal, mention), refusal.about && `-# ${gameName(refusal.about)}`)),
    rows: refusal.refused === 'no-game' ? startButton : undefined,
  };
}

export const apology = (mention: Mention): Message =>
  whisper(
    `Sorry, something went wrong on my side and I could not save that. Please try again: ${mention('guess status')} shows where you stand.`,
  );
