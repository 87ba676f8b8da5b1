import { userMention } from 'discord.js';
import type { DuelOutcome, DuelSummary, PlayedDuel } from '../engine/duel/feature.ts';
import {
  DUEL_RANGE,
  DUEL_ROUNDS,
  type DuelResult,
  forBoth,
  otherSeat,
  type Pair,
  type PublicStage,
  type PublicView,
  SEATS,
  type Seat,
} from '../rules/duel/duel.ts';
import { NOBODY, type Rated } from '../rules/duel/match.ts';
import { padFor } from '../rules/game/pad.ts';
import { hintFor } from '../rules/range.ts';
import { actionId } from './actions.ts';
import { button, COLOURS, type Message, padRows, privateMessage, type Row, rowsOf } from './message.ts';
import { hintMark, openNumberLines } from './progress.ts';
import { ARROWS, joinWithDots, lines, relativeTime, safeName } from './text.ts';
import { stageName } from './tournament/formats.ts';
import type { Translator } from './translator.ts';

type Ended = Extract<PublicStage, { phase: 'over' }>;

const DUEL_PAD = padFor(DUEL_RANGE, DUEL_RANGE);

const duellistNames = (t: Translator, { players }: DuelSummary): Pair<string> =>
  forBoth((seat) => safeName(t, players[seat].name));

function verdict(t: Translator, names: Pair<string>, result: DuelResult): string {
  if (result.kind === 'draw') return t(`duel.draw.${result.by}`, { rounds: DUEL_ROUNDS });
  if (result.kind === 'called-off')
    return result.quitter === null
      ? t(result.isTimeUp ? 'duel.timedOut' : 'duel.calledOff')
      : t('duel.calledOffBy', { name: names[result.quitter] });
  const facts = { winner: names[result.winner], loser: names[otherSeat(result.winner)] };
  return lines(t('duel.won', facts), t(`duel.wonBy.${result.by}`, facts));
}

/** Says what happens next in a knockout after a duel that nobody has won. */
function nextInBracket(t: Translator, match: DuelSummary, result: DuelResult): string | null {
  if (!match.knockout || result.kind === 'win') return null;
  const names = duellistNames(t, match);
  if (result.kind === 'draw')
    return match.knockout.replay ? t('knockout.higherSeed', { name: names[0] }) : t('knockout.replayed');
  return result.quitter === null
    ? t('knockout.higherSeed', { name: names[0] })
    : t('knockout.goesOn', { name: names[otherSeat(result.quitter)] });
}

const ratingLine = (t: Translator, { before, after }: Rated): string =>
  t('duel.rating', { rating: after, change: `${after < before ? '−' : '+'}${Math.abs(after - before)}` });

/** One seat's number, their own guesses with the answers that they got, and the lie that they told. */
function reveal(
  t: Translator,
  name: string,
  { view, ratings, seasonPoints }: PlayedDuel,
  ended: Ended,
  seat: Seat,
): string {
  const other = otherSeat(seat);
  const lie = ended.lies[seat];
  const heard = view.histories[seat].map((miss) => hintMark(t, miss));
  const last = ended.guesses?.[seat];
  const guesses = joinWithDots(
    ...heard,
    last !== undefined && `${last === ended.secrets[other] ? ARROWS.right : '❌'}\u00a0${last}`,
  );
  return lines(
    t(guesses ? 'duel.hid' : 'duel.hidOnly', { name, secret: ended.secrets[seat] }),
    guesses || null,
    lie ? t('duel.lied', lie) : heard.length > 0 && t('duel.neverLied'),
    joinWithDots(
      ratings && ratingLine(t, ratings[seat]),
      seasonPoints[seat] > 0 && t('duel.seasonPoints', { points: seasonPoints[seat] }),
    ) || null,
  );
}

function duelResult(t: Translator, match: DuelSummary, played: PlayedDuel, ended: Ended): Message {
  const names = duellistNames(t, match);
  const hasBothPlayers = match.players.every(({ user }) => user !== NOBODY.user);
  return {
    content: lines(verdict(t, names, ended.result), nextInBracket(t, match, ended.result)),
    embed: {
      color: ended.result.kind === 'win' ? COLOURS.won : COLOURS.quiet,
      title: joinWithDots(duelTitle(t, match), !played.ratings && t('duel.unrated')),
      description: SEATS.map((seat) => reveal(t, names[seat], played, ended, seat)).join('\n\n'),
    },
    rows: match.knockout
      ? rowsOf(button(t('button.standings'), actionId('standings', match.knockout.tournament)))
      : rowsOf(hasBothPlayers && button(t('button.rematch'), actionId('rematch', match.id), 'success')),
  };
}

function duelTitle(t: Translator, { knockout }: DuelSummary): string {
  if (!knockout) return t('duel.title');
  return joinWithDots(`⚔️ ${stageName(t, knockout.roundsLeft)}`, knockout.replay && t('knockout.replay'));
}

type Live = Exclude<PublicStage, { phase: 'over' }>;

function challengeCard(t: Translator, match: DuelSummary, deadline: number): Message {
  const { id, players, mentions } = match;
  const [challenger, named] = duellistNames(t, match);
  const isOpen = players[1].user === NOBODY.user;
  const opponent = mentions ? userMention(players[1].user) : `**${named}**`;
  return {
    content: isOpen ? t('duel.openChallenge', { challenger }) : t('duel.challenge', { challenger, opponent }),
    embed: {
      color: COLOURS.gold,
      description: lines(t('duel.rules', DUEL_RANGE), t('duel.lapses', { when: relativeTime(deadline) })),
    },
    rows: rowsOf(
      button(t('button.accept'), actionId('accept', id), 'success'),
      button(t(isOpen ? 'button.withdraw' : 'button.decline'), actionId('decline', id)),
    ),
  };
}

/** Says whose move it is, and what they must do. */
function awaitedLines(t: Translator, match: DuelSummary, { phase, awaited }: Live): string {
  const names = awaited.map((seat) =>
    match.knockout ? userMention(match.players[seat].user) : `**${duellistNames(t, match)[seat]}**`,
  );
  const [first = '', second] = names;
  return lines(
    `${phase === 'guessing' ? '🎯' : '💬'} **${t(`duel.howTo.${phase}`)}**`,
    second ? t('duel.awaitsBoth', { first, second }) : t('duel.awaitsOne', { name: first }),
  );
}

/** One seat's latest guess, and what all its hints leave open. */
function side(t: Translator, match: DuelSummary, { histories, stage }: PublicView, seat: Seat): string {
  const names = duellistNames(t, match);
  const history = histories[seat];
  const latest = history.at(-1);
  const asked = stage.phase === 'answering' && t('duel.unanswered', { guess: stage.guesses[seat] });
  return lines(
    joinWithDots(t('duel.side', { name: names[seat] }), asked || (latest && hintMark(t, latest))),
    openNumberLines(t, DUEL_RANGE, history),
  );
}

/** Every button stays where it is, and is disabled while it is not due. */
function liveButtons(t: Translator, { id }: DuelSummary, { round, stage }: PublicView): Row[] {
  const isGuessing = stage.phase === 'guessing';
  return [
    ...padRows(DUEL_PAD, (number) => actionId('duel-guess', id, round, number), isGuessing),
    ...rowsOf(
      button(t('button.truth'), actionId('duel-answer', id, round, 'truth'), 'success', !isGuessing),
      button(t('button.lie'), actionId('duel-answer', id, round, 'lie'), 'danger', !isGuessing),
      button(t('button.peek'), actionId('peek', id), 'primary'),
      button(t('button.resign'), actionId('resign', id)),
    ),
  ];
}

function liveCard(t: Translator, match: DuelSummary, { view, isRated }: PlayedDuel, stage: Live): Message {
  return {
    content: awaitedLines(t, match, stage),
    embed: {
      color: COLOURS.playing,
      title: joinWithDots(
        duelTitle(t, match),
        t('entry.round', { round: view.round, rounds: DUEL_ROUNDS }),
        !isRated && t('duel.unrated'),
      ),
      description: lines(
        side(t, match, view, 0),
        '',
        side(t, match, view, 1),
        '',
        t('duel.due', { when: relativeTime(stage.deadline) }),
      ),
    },
    rows: liveButtons(t, match, view),
  };
}

function cardAtStage(t: Translator, match: DuelSummary): Message {
  const { stage } = match;
  if (stage.phase === 'challenge') return challengeCard(t, match, stage.deadline);
  if (stage.phase === 'unanswered') {
    const [challenger, opponent] = duellistNames(t, match);
    return { content: t(`duel.${stage.why}`, { challenger, opponent }) };
  }
  const inner = stage.view.stage;
  return inner.phase === 'over' ? duelResult(t, match, stage, inner) : liveCard(t, match, stage, inner);
}

/** The one public card. An edit notifies nobody, but drops the mentions that it does not allow again. */
export function duelCard(t: Translator, match: DuelSummary): Message {
  const card = cardAtStage(t, match);
  const { mentions, players, knockout } = match;
  const users = players
    .slice(knockout ? 0 : 1)
    .map(({ user }) => user)
    .filter((user) => user !== NOBODY.user);
  return mentions ? { ...card, pings: { users } } : card;
}

export function peekMessage(
  t: Translator,
  match: DuelSummary,
  own: NonNullable<DuelOutcome['own']>,
): Message {
  const { secret, seat, lie } = own;
  const stage = match.stage.phase === 'duel' ? match.stage.view.stage : null;
  const guess =
    stage?.phase === 'answering' && stage.awaited.includes(seat) ? stage.guesses[otherSeat(seat)] : null;
  return privateMessage(
    lines(
      t('duel.peek', { secret }),
      guess !== null &&
        t('duel.peek.truth', { hint: hintMark(t, { guess, answer: hintFor(guess, secret) }) }),
      lie ? t('duel.peek.lieSpent', { round: lie.round }) : t('duel.peek.lieLeft'),
    ),
  );
}

export const answerConfirmed = (t: Translator, said: NonNullable<DuelOutcome['said']>): Message =>
  privateMessage(t(said.isLie ? 'duel.youLied' : 'duel.youSaid', { hint: hintMark(t, said) }));

export const askToResign = (t: Translator, { id }: DuelSummary): Message => ({
  ...privateMessage(t('duel.askToResign')),
  rows: rowsOf(
    button(t('button.keepPlaying'), actionId('cancel'), 'primary'),
    button(t('button.resign'), actionId('resign-now', id), 'danger'),
  ),
});

/** Pings the challenger, who may have looked away, since an edit of the card notifies nobody. */
export function acceptedMessage(t: Translator, match: DuelSummary): Message {
  const [{ user }] = match.players;
  return {
    content: t('duel.accepted', { challenger: userMention(user), opponent: duellistNames(t, match)[1] }),
    pings: { users: [user] },
  };
}
