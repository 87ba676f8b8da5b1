import type { GameRefusal } from '../../engine/context.ts';
import type { EntryOutcome } from '../../engine/tournaments/entering.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { rowsOf } from '../buttons.ts';
import { COLOURS, type Mention, type Message, whisper } from '../message.ts';
import { progressLines, stillOpen, verdictLine } from '../progress.ts';
import { ARROWS, between, dotted, lines, livesLeft, safeName } from '../text.ts';
import { guessButton, standingsButton, stateLine } from './card.ts';
import { FORMAT_WORDS } from './formats.ts';

function gameLine({ tournament, position, play }: EntryOutcome): string {
  const round = `round ${(play ?? position).round} of ${tournament.rounds}`;
  return dotted(FORMAT_WORDS[tournament.format].title, position.progress || play?.progress ? round : null);
}

/** What to do next, or why there is nothing to do. */
function prompt(outcome: EntryOutcome, mention: Mention): string {
  const { tournament, position } = outcome;
  const { status, progress, round } = position;
  if (status !== 'playing')
    return `${FORMAT_WORDS[tournament.format].finished(outcome)}\n${stateLine(tournament)}.`;
  if (tournament.phase !== 'open')
    return `${stateLine(tournament)}. Until then, guesses are free and ignored.`;
  const task = `find the number **${between(tournament.setup)}**`;
  const goal = progress
    ? `Round ${round}: ${task}, with **${livesLeft(progress.livesLeft)}**.`
    : `You have one guess to ${task}.`;
  return lines(goal, `-# Tap **Guess**, or use ${mention('guess n')}.`);
}

/** One short public line, since a race has many of them. */
function publicVerdict(outcome: EntryOutcome, said: string): Message {
  const { tournament, play, name } = outcome;
  const isStillOn = tournament.phase === 'open' && tournament.round === play?.round;
  return {
    content: lines(
      said,
      isStillOn && tournament.open && stillOpen(tournament.open),
      play?.turn?.answer === 'right' && `**${safeName(name)}** takes the round!`,
      `-# ${dotted(gameLine(outcome), safeName(name))}`,
    ),
    rows: isStillOn ? rowsOf(guessButton(tournament)) : [],
  };
}

export function entryMessage(outcome: EntryOutcome, mention: Mention): Message {
  const { event, tournament, position, play } = outcome;
  const { title } = FORMAT_WORDS[tournament.format];
  if (event === 'left')
    return whisper(
      lines('You have left the tournament. Rejoining keeps the lives you spent.', `-# ${title}`),
    );
  const said = play?.turn && play.progress && verdictLine(play.turn, play.progress, play.ending?.secret);
  if (said && tournament.playedTogether) return publicVerdict(outcome, said);
  const progress = play?.progress ?? (tournament.phase === 'open' ? position.progress : null);
  const canGuess = position.status === 'playing' && isRunning(tournament);
  return {
    content: lines(
      event === 'joined' && "✅ You're in!",
      said,
      play?.progress?.state !== 'playing' && prompt(outcome, mention),
      !progress && `-# ${title}`,
    ),
    embed: progress
      ? { color: COLOURS.gold, author: { name: gameLine(outcome) }, description: progressLines(progress) }
      : undefined,
    rows: rowsOf(canGuess && guessButton(tournament), standingsButton(tournament)),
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
