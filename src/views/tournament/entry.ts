import type { Entry, EntryOutcome, KnockoutOutcome } from '../../engine/tournament/entering.ts';
import type { Progress } from '../../rules/game/game.ts';
import { actionId } from '../actions.ts';
import { button, COLOURS, type Message, privateMessage, rowsOf } from '../message.ts';
import { livesAtWin, livesLine, progressLines, stillOpen, verdictLine } from '../progress.ts';
import { joinWithDots, lines, safeName, safeReward, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { standingsButton, stateLine, tapRows, typeButton } from './card.ts';
import { FORMAT_WORDS, tournamentTitle } from './formats.ts';
import { roundResult } from './round.ts';

function gameLine(t: Translator, { tournament, position }: EntryOutcome): string {
  return joinWithDots(
    tournamentTitle(t, tournament),
    t('entry.round', { round: position.round, rounds: tournament.rounds }),
  );
}

/** Why there is no round to play on this card, or how to make the one guess. */
function prompt(t: Translator, outcome: EntryOutcome): string {
  const { tournament, position } = outcome;
  const state = `⏱️ ${stateLine(t, tournament)}`;
  if (position.status !== 'playing' || outcome.pick !== null)
    return lines(FORMAT_WORDS[tournament.format].finished(t, outcome), state);
  if (tournament.phase !== 'open') return lines(state, t('entry.waiting'));
  return lines(
    t('entry.oneGuess', tournament.gameSettings),
    small(t('guess.tapButton', { guess: t.command('guess n') })),
  );
}

/** The round that this entrant can play now. In a race, everyone's hints have narrowed it. */
function ownProgress({ tournament, position: { status, progress } }: EntryOutcome): Progress | null {
  if (status !== 'playing' || tournament.phase !== 'open' || !progress) return null;
  return { ...progress, open: tournament.open ?? progress.open };
}

/** One entrant's private card. It has two lines of text, and two more in the embed, so that its pad holds still. */
function ownCard(t: Translator, outcome: EntryOutcome, progress: Progress, said: string | null): Message {
  const { event, tournament, position, play } = outcome;
  const goal = t('round.goal', tournament.gameSettings);
  // After a round of golf ends, the buttons are for the next round, so say that.
  const next = play?.progress?.state !== 'playing' && t('entry.nextRound', position);
  // The lives that a win had left are left out here, where the next line gives the new round's.
  const news = said ? [said.split('\n')[0], next] : [event === 'joined' && t('entry.joined'), goal];
  return {
    content: lines(news.filter(Boolean).join(' '), livesLine(t, progress)),
    embed: {
      color: COLOURS.gold,
      author: { name: gameLine(t, outcome) },
      description: progressLines(t, progress),
    },
    rows: [
      ...tapRows(tournament, position.round, progress.open),
      ...rowsOf(typeButton(t, tournament), standingsButton(t, tournament)),
    ],
    private: true,
  };
}

const verdictOf = (t: Translator, { play }: EntryOutcome): string | null =>
  play?.turn && play.progress ? verdictLine(t, play.turn, play.progress, play.ending?.secret) : null;

/** The reply to a guess in a round that everyone plays. It is short, since a race has many of them. */
function publicVerdict(t: Translator, outcome: EntryOutcome, said: string): Message {
  const { tournament, won, name, play } = outcome;
  // Everyone's hints led to it, so the finder's own count of guesses would say little.
  if (won && play?.progress)
    return {
      content: lines(
        t('hunt.correct', { guess: won.result.secret }),
        livesAtWin(t, play.progress),
        roundResult(t, tournament, won.result, name),
      ),
    };
  return {
    content: lines(
      said,
      joinWithDots(safeName(t, name), play?.progress?.state === 'playing' && livesLine(t, play.progress)),
      tournament.open && stillOpen(t, tournament.open),
      small(gameLine(t, outcome)),
    ),
    rows: rowsOf(typeButton(t, tournament)),
  };
}

/** The private reply to a guess made by any button but the live card's, where everyone sees the hint. */
export function privateEntryMessage(t: Translator, outcome: EntryOutcome): Message {
  const progress = outcome.play && ownProgress(outcome);
  return progress
    ? ownCard(t, outcome, progress, verdictOf(t, outcome))
    : { ...entryMessage(t, outcome), private: true };
}

function knockoutMessage(t: Translator, { event, tournament }: KnockoutOutcome): Message {
  const title = small(tournamentTitle(t, tournament));
  if (event === 'left') return privateMessage(lines(t('knockout.left'), title));
  const content = lines(event === 'joined' && t('entry.joined'), t('knockout.waiting'), title);
  return { ...privateMessage(content), rows: rowsOf(standingsButton(t, tournament)) };
}

function askToReplace(t: Translator, { tournament, pick, offered }: EntryOutcome): Message {
  const guess = offered ?? 0;
  return {
    ...privateMessage(t('entry.askToReplace', { pick: pick ?? 0, guess })),
    rows: rowsOf(
      button(t('button.replace'), actionId('replace', tournament.id, guess), 'primary'),
      button(t('button.keep'), actionId('cancel')),
    ),
  };
}

export function entryMessage(t: Translator, outcome: Entry): Message {
  if (outcome.kind === 'knockout') return knockoutMessage(t, outcome);
  const { event, tournament, position } = outcome;
  // A channel may have several giveaways, which only their rewards tell apart.
  const { reward } = tournament;
  const title = small(joinWithDots(tournamentTitle(t, tournament), reward && safeReward(t, reward, 40)));
  if (event === 'left')
    return privateMessage(lines(t('entry.left'), position.progress && t('entry.livesStaySpent'), title));
  if (event === 'asked') return askToReplace(t, outcome);
  const said = verdictOf(t, outcome);
  if (said && tournament.playedTogether) return publicVerdict(t, outcome, said);
  const progress = ownProgress(outcome);
  if (progress) return ownCard(t, outcome, progress, said);
  const canGuess = position.status === 'playing' && tournament.phase === 'open';
  return {
    ...privateMessage(lines(event === 'joined' && t('entry.joined'), said, prompt(t, outcome), title)),
    rows: rowsOf(canGuess && typeButton(t, tournament), standingsButton(t, tournament)),
  };
}
