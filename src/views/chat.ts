import type { ChannelOutcome } from '../engine/channel.ts';
import type { GameRefusal } from '../engine/context.ts';
import type { EntryOutcome } from '../engine/tournament/entering.ts';
import { isRefusal, type Refusal } from '../rules/refusal.ts';
import { channelMiss } from './channel.ts';
import { verdictLine } from './progress.ts';
import { ARROWS, joinWithDots, livesLeft, safeName } from './text.ts';
import { entryMessage } from './tournament/entry.ts';
import type { Translator } from './translator.ts';

const REFUSAL_REACTIONS: Partial<Record<Refusal['refused'], string>> = {
  'out-of-range': '🚫',
  'already-tried': '🔁',
  'out-of-lives': '💀',
  'not-open': '⏳',
  'number-changed': '⏳',
  'cooling-down': '⏳',
  'needs-role': '🔒',
};

/** The answer to a typed guess: a reaction, and a line to post if there is none or it cannot be added. */
export interface ChatAnswer {
  emoji?: string;
  line?: string;
  /** Names the number that the line is a hint for. */
  hunt?: string;
}

/** Chooses the answer to a typed guess. A correct one is announced by a separate post. */
export function chatAnswer(
  t: Translator,
  result: EntryOutcome | ChannelOutcome | GameRefusal,
  name: string,
  hunt: string | undefined,
): ChatAnswer {
  const ofMiss = (miss: NonNullable<ChannelOutcome['miss']>): ChatAnswer => ({
    emoji: miss.hint ? ARROWS[miss.hint] : '❌',
    line: joinWithDots(channelMiss(t, miss), safeName(t, name)),
    hunt,
  });
  if (isRefusal(result))
    return result.refused === 'ruled-out' ? ofMiss(result) : { emoji: REFUSAL_REACTIONS[result.refused] };
  if (result.kind === 'channel') return result.miss ? ofMiss(result.miss) : { emoji: ARROWS.right };

  const { play, won } = result;
  if (won)
    return result.tournament.isRunning ? { emoji: ARROWS.right } : { line: entryMessage(t, result).content };
  if (!play?.turn || !play.progress) return {};
  const emoji = play.progress.state === 'playing' ? ARROWS[play.turn.answer] : undefined;
  const lives = emoji && t('guess.livesLeft', livesLeft(play.progress.livesLeft));
  const verdict = verdictLine(t, play.turn, play.progress);
  return { emoji, line: joinWithDots(verdict, safeName(t, name), lives), hunt };
}
