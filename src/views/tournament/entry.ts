import type { Entry, EntryOutcome, KnockoutOutcome } from '../../engine/tournament/entering.ts';
import { actionId, button, Primary, rowsOf } from '../buttons.ts';
import { COLOURS, type Message, type Row, whisper } from '../message.ts';
import { progressLines, stillOpen, verdictLine } from '../progress.ts';
import { dotted, lines, livesLeft, safeName, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { guessButton, standingsButton, stateLine, tapRows } from './card.ts';
import { FORMAT_WORDS, formatTitle } from './formats.ts';
import { roundResult } from './round.ts';

function gameLine(t: Translator, { tournament, position }: EntryOutcome): string {
  return dotted(
    formatTitle(t, tournament.format),
    t('entry.round', { round: position.round, rounds: tournament.rounds }),
  );
}

/** What to do next, or why there is nothing to do. */
function prompt(t: Translator, outcome: EntryOutcome): string {
  const { tournament, position } = outcome;
  const { status, progress, round } = position;
  const state = `⏱️ ${stateLine(t, tournament)}`;
  if (status !== 'playing' || outcome.pick !== null) {
    return lines(FORMAT_WORDS[tournament.format].finished(t, outcome), state);
  }
  if (tournament.phase !== 'open') return lines(state, t('entry.waiting'));
  const { min, max } = tournament.setup;
  const goal = progress
    ? t('entry.goal', { round, min, max, ...livesLeft(progress.livesLeft) })
    : t('entry.oneGuess', { min, max });
  return lines(
    goal,
    small(t(progress ? 'guess.tapNumber' : 'guess.tapButton', { guess: t.command('guess n') })),
  );
}

/** The numbers for one entrant's private card. In a race, everyone's hints have narrowed them. */
function ownTaps({ tournament, position: { status, progress, round } }: EntryOutcome): Row[] {
  if (status !== 'playing' || tournament.phase !== 'open' || !progress) return [];
  return tapRows(tournament, round, tournament.open ?? progress.open);
}

/** The reply to a guess in a round that everyone plays. It is short, since a race has many of them. */
function publicVerdict(t: Translator, outcome: EntryOutcome, said: string): Message {
  const { tournament, won, name } = outcome;
  if (won) return { content: lines(said, roundResult(t, tournament, won.result, name)) };
  return {
    content: lines(
      said,
      tournament.open && stillOpen(t, tournament.open),
      small(dotted(gameLine(t, outcome), safeName(t, name))),
    ),
    rows: rowsOf(guessButton(t, tournament)),
  };
}

/** For a guess made by a button other than on the live card, which shows everyone its hint. */
export function privateEntryMessage(t: Translator, outcome: EntryOutcome): Message {
  const message = entryMessage(t, outcome);
  return message.private
    ? message
    : { ...message, rows: [...ownTaps(outcome), ...(message.rows ?? [])], private: true };
}

function knockoutMessage(t: Translator, { event, tournament }: KnockoutOutcome): Message {
  const title = small(formatTitle(t, tournament.format));
  if (event === 'left') return whisper(lines(t('knockout.left'), title));
  const content = lines(event === 'joined' && t('entry.joined'), t('knockout.waiting'), title);
  return { ...whisper(content), rows: rowsOf(standingsButton(t, tournament)) };
}

function askToReplace(t: Translator, { tournament, pick, offered }: EntryOutcome): Message {
  const guess = offered ?? 0;
  return {
    ...whisper(t('entry.askToReplace', { pick: pick ?? 0, guess })),
    rows: rowsOf(
      button(t('button.replace'), actionId('replace', tournament.id, guess), Primary),
      button(t('button.keep'), actionId('cancel')),
    ),
  };
}

export function entryMessage(t: Translator, outcome: Entry): Message {
  if (outcome.kind === 'knockout') return knockoutMessage(t, outcome);
  const { event, tournament, position, play } = outcome;
  const title = small(formatTitle(t, tournament.format));
  if (event === 'left')
    return whisper(lines(t('entry.left'), position.progress && t('entry.livesStaySpent'), title));
  if (event === 'asked') return askToReplace(t, outcome);
  const said = play?.turn && play.progress && verdictLine(t, play.turn, play.progress, play.ending?.secret);
  if (said && tournament.playedTogether) return publicVerdict(t, outcome, said);
  // A round of golf that has just ended makes way for the next, whose buttons these are.
  const progress = tournament.phase === 'open' ? (position.progress ?? play?.progress) : null;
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
    rows: [
      ...ownTaps(outcome),
      ...rowsOf(canGuess && guessButton(t, tournament), standingsButton(t, tournament)),
    ],
    private: true,
  };
}
