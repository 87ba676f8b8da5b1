import type { GameRefusal } from '../../engine/context.ts';
import type { EntryOutcome } from '../../engine/tournaments/entering.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { rowsOf } from '../buttons.ts';
import { COLOURS, type Message, whisper } from '../message.ts';
import { progressLines, stillOpen, verdictLine } from '../progress.ts';
import { ARROWS, dotted, lines, livesLeft, safeName, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { guessButton, standingsButton, stateLine } from './card.ts';
import { FORMAT_WORDS, formatTitle } from './formats.ts';

function gameLine(t: Translator, { tournament, position, play }: EntryOutcome): string {
  const round = t('entry.round', { round: (play ?? position).round, rounds: tournament.rounds });
  return dotted(formatTitle(t, tournament.format), position.progress || play?.progress ? round : null);
}

/** What to do next, or why there is nothing to do. */
function prompt(t: Translator, outcome: EntryOutcome): string {
  const { tournament, position } = outcome;
  const { status, progress, round } = position;
  const state = stateLine(t, tournament);
  if (status !== 'playing') {
    return lines(FORMAT_WORDS[tournament.format].finished(t, outcome), t('entry.state', { state }));
  }
  if (tournament.phase !== 'open') return t('entry.waiting', { state });
  const { min, max } = tournament.setup;
  const goal = progress
    ? t('entry.goal', { round, min, max, ...livesLeft(progress.livesLeft) })
    : t('entry.oneGuess', { min, max });
  return lines(goal, small(t('guess.tapButton', { guess: t.command('guess n') })));
}

/** One short public line, since a race has many of them. */
function publicVerdict(t: Translator, outcome: EntryOutcome, said: string): Message {
  const { tournament, play } = outcome;
  const name = safeName(t, outcome.name);
  const isStillOn = tournament.phase === 'open' && tournament.round === play?.round;
  return {
    content: lines(
      said,
      isStillOn && tournament.open && stillOpen(t, tournament.open),
      play?.turn?.answer === 'right' && t('entry.takesRound', { name }),
      small(dotted(gameLine(t, outcome), name)),
    ),
    rows: isStillOn ? rowsOf(guessButton(t, tournament)) : [],
  };
}

export function entryMessage(t: Translator, outcome: EntryOutcome): Message {
  const { event, tournament, position, play } = outcome;
  const title = small(formatTitle(t, tournament.format));
  if (event === 'left') return whisper(lines(t('entry.left'), title));
  const said = play?.turn && play.progress && verdictLine(t, play.turn, play.progress, play.ending?.secret);
  if (said && tournament.playedTogether) return publicVerdict(t, outcome, said);
  const progress = play?.progress ?? (tournament.phase === 'open' ? position.progress : null);
  const canGuess = position.status === 'playing' && tournament.isRunning;
  return {
    content: lines(
      event === 'joined' && t('entry.joined'),
      said,
      play?.progress?.state !== 'playing' && prompt(t, outcome),
      !progress && title,
    ),
    embed: progress
      ? {
          color: COLOURS.gold,
          author: { name: gameLine(t, outcome) },
          description: progressLines(t, progress),
        }
      : undefined,
    rows: rowsOf(canGuess && guessButton(t, tournament), standingsButton(t, tournament)),
    private: true,
  };
}

const REFUSAL_REACTIONS: Partial<Record<Refusal['refused'], string>> = {
  'out-of-range': '🚫',
  'already-tried': '🔁',
  'out-of-lives': '💀',
  'not-open': '⏳',
};

/** For a guess typed in chat: a plain miss or a refusal gets only a reaction. */
export function reactionTo(result: EntryOutcome | GameRefusal): string | undefined {
  if (isRefusal(result)) return REFUSAL_REACTIONS[result.refused];
  const { play } = result;
  return play?.turn && play.progress?.state === 'playing' ? ARROWS[play.turn.answer] : undefined;
}
