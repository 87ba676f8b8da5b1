import type { DuelSummary, PlayedDuel } from '../../engine/duel/summary.ts';
import {
  DUEL_RANGE,
  DUEL_ROUNDS,
  type DuelResult,
  forBoth,
  otherSeat,
  type Pair,
  SEATS,
  type Seat,
} from '../../rules/duel/duel.ts';
import { NOBODY, type Rated } from '../../rules/duel/match.ts';
import type { PublicStage } from '../../rules/duel/view.ts';
import { padFor } from '../../rules/game/pad.ts';
import { actionId } from '../actions.ts';
import { button, restingPad, rowsOf, Success } from '../buttons.ts';
import { COLOURS, type Message } from '../message.ts';
import { hintMark } from '../progress.ts';
import { ARROWS, dotted, lines, safeName } from '../text.ts';
import { stageName } from '../tournament/knockout.ts';
import type { Translator } from '../translator.ts';

type Ended = Extract<PublicStage, { phase: 'over' }>;

export const DUEL_PAD = padFor(DUEL_RANGE, DUEL_RANGE);

export const namesIn = (t: Translator, { players }: DuelSummary): Pair<string> =>
  forBoth((seat) => safeName(t, players[seat].name));

function verdict(t: Translator, names: Pair<string>, result: DuelResult): string {
  if (result.kind === 'draw') return t(`duel.draw.${result.by}`, { rounds: DUEL_ROUNDS });
  if (result.kind === 'called-off')
    return result.quitter === null
      ? t('duel.calledOff')
      : t('duel.calledOffBy', { name: names[result.quitter] });
  const facts = { winner: names[result.winner], loser: names[otherSeat(result.winner)] };
  return lines(t('duel.won', facts), t(`duel.wonBy.${result.by}`, facts));
}

/** What a knockout makes of a duel that nobody has won. */
function nextInBracket(t: Translator, match: DuelSummary, result: DuelResult): string | null {
  if (!match.knockout || result.kind === 'win') return null;
  const names = namesIn(t, match);
  if (result.kind === 'draw')
    return match.knockout.replay ? t('knockout.higherSeed', { name: names[0] }) : t('knockout.replayed');
  return result.quitter === null
    ? t('knockout.higherSeed', { name: names[0] })
    : t('knockout.goesOn', { name: names[otherSeat(result.quitter)] });
}

function ratingLine(t: Translator, { before, after, seasonPoints }: Rated): string {
  const change = `${after < before ? '−' : '+'}${Math.abs(after - before)}`;
  return dotted(
    t('duel.rating', { rating: after, change }),
    seasonPoints !== null && t('duel.seasonPoints', { points: seasonPoints }),
  );
}

/** One seat's number, their own guesses with the answers that they got, and the lie that they told. */
function reveal(
  t: Translator,
  name: string,
  { view, ratings }: PlayedDuel,
  ended: Ended,
  seat: Seat,
): string {
  const other = otherSeat(seat);
  const lie = ended.lies[seat];
  const heard = view.histories[seat].map(
    (miss, index) => hintMark(t, miss) + (ended.lies[other]?.round === index + 1 ? '🤥' : ''),
  );
  const last = ended.guesses?.[seat];
  const guesses = dotted(
    ...heard,
    last !== undefined && `${last === ended.secrets[other] ? ARROWS.right : '❌'}\u00a0${last}`,
  );
  return lines(
    t(guesses ? 'duel.hid' : 'duel.hidOnly', { name, secret: ended.secrets[seat] }),
    guesses || null,
    lie ? t('duel.lied', lie) : heard.length > 0 && t('duel.neverLied'),
    ratings && ratingLine(t, ratings[seat]),
  );
}

export function duelResult(t: Translator, match: DuelSummary, played: PlayedDuel, ended: Ended): Message {
  const names = namesIn(t, match);
  const hasBothPlayers = match.players.every(({ user }) => user !== NOBODY.user);
  return {
    content: lines(verdict(t, names, ended.result), nextInBracket(t, match, ended.result)),
    embed: {
      color: ended.result.kind === 'win' ? COLOURS.won : COLOURS.quiet,
      title: dotted(duelTitle(t, match), !played.ratings && t('duel.unrated')),
      description: SEATS.map((seat) => reveal(t, names[seat], played, ended, seat)).join('\n\n'),
    },
    rows: match.knockout
      ? rowsOf(button(t('button.standings'), actionId('standings', match.knockout.tournament)))
      : [
          ...restingPad(DUEL_PAD, (number) => actionId('duel-guess', match.id, 0, number)),
          ...rowsOf(hasBothPlayers && button(t('button.rematch'), actionId('rematch', match.id), Success)),
        ],
  };
}

export function duelTitle(t: Translator, { knockout }: DuelSummary): string {
  if (!knockout) return t('duel.title');
  return dotted(`⚔️ ${stageName(t, knockout.roundsLeft)}`, knockout.replay && t('knockout.replay'));
}
