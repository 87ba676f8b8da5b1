import { todayOn } from '../../rules/calendar.ts';
import { cluesTo, fitsClues } from '../../rules/channel/clues.ts';
import {
  afterFind,
  afterMiss,
  type CurrentNumber,
  cardNameOf,
  type Find,
  type GameChannel,
  type PaidShare,
  sharesOfFind,
} from '../../rules/channel/game-channel.ts';
import { checkGuess } from '../../rules/game/game.ts';
import { type Hint, hintFor } from '../../rules/game/turn.ts';
import { type Share, wasSentBefore } from '../../rules/hunt.ts';
import { contains } from '../../rules/range.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { addPoints } from '../../rules/scoring/player.ts';
import { keys } from '../../store/keys.ts';
import type { Context, GameRefusal } from '../context.ts';
import { type CardTicket, liveCardOf } from '../features/cards.ts';
import { dropFocus, focusOn, isSameGame, type Playable } from '../focus.ts';
import { type Limit, useLimit, useOf } from '../limits.ts';
import { runPlayRequest } from '../play-request.ts';
import { updatePlayer } from '../players.ts';
import { countForSeason } from '../season/records.ts';
import type { Actor, Services } from '../services.ts';
import { channelRecord, channelRef, saveGame } from './records.ts';
import { type ChannelSummary, channelSummary } from './summary.ts';

export interface ChannelOutcome {
  kind: 'channel';
  name: string;
  game: ChannelSummary;
  /** Null where the card is only being shown. Without arrows, a miss has no `hint`. */
  miss: { guess: number; hint: Hint | null } | null;
  find: Find | null;
  /** The card that this guess has called for: the next number's, or a clue's. */
  newCard: CardTicket | null;
}

const outcomeOf = ({ actor }: Context, game: GameChannel, current: CurrentNumber): ChannelOutcome => ({
  kind: 'channel',
  name: actor.name,
  game: channelSummary(game, current),
  miss: null,
  find: null,
  newCard: null,
});

async function pay(context: Context, share: Share, isFinder: boolean): Promise<PaidShare> {
  const { tx, actor, server, now } = context;
  let isSeasonFull = false;
  await updatePlayer(tx, actor.place, share.user, async (player) => {
    const paid = addPoints(player, share.points, todayOn(server.calendar, now));
    const credit = await countForSeason(context, paid, 'channel', share.points);
    isSeasonFull = credit.isFull;
    return { ...credit.player, name: share.name, finds: player.finds + (isFinder ? 1 : 0) };
  });
  return { ...share, isSeasonFull };
}

async function afterGuess(
  context: Context,
  game: GameChannel,
  current: CurrentNumber,
  guess: number,
): Promise<GameChannel> {
  const { actor, dice } = context;
  const person = { user: actor.user, name: actor.name };
  const { secret } = current.hunt;
  if (guess !== secret) return afterMiss(game, current, { guess, answer: hintFor(guess, secret) }, person);
  const paid: PaidShare[] = [];
  for (const share of sharesOfFind(current, person))
    paid.push(await pay(context, share, share.user === actor.user));
  return afterFind(game, current, person, paid, dice);
}

const cooldownOf = ({ place, channel, user }: Actor): Limit => ({ place, event: `wait-${channel}`, user });

async function checkMayGuess(
  context: Context,
  { openedAt, terms }: CurrentNumber,
): Promise<Refusal | undefined> {
  const { actor, now } = context;
  if (openedAt === null || wasSentBefore(openedAt, actor.sentAt, now)) return { refused: 'number-changed' };
  const wait = terms.cooldown > 0 && (await useOf(context, cooldownOf(actor)));
  // A longer wait than was set means that the clock has stepped back.
  return wait && wait.until - now <= terms.cooldown
    ? { refused: 'cooling-down', until: wait.until }
    : undefined;
}

async function guessInGame(
  context: Context,
  before: GameChannel,
  current: CurrentNumber,
  guess: number,
): Promise<ChannelOutcome | GameRefusal> {
  const { actor, now } = context;
  const { terms, hunt } = current;
  const refusal = (await checkMayGuess(context, current)) ?? checkGuess(guess, terms, null);
  if (refusal) return { ...refusal, about: 'channel' };
  const miss = { guess, hint: terms.hints === 'arrows' ? hintFor(guess, hunt.secret) : null };
  const isRuledOut = !contains(hunt.open, guess) || !fitsClues(guess, cluesTo(hunt.secret, current.clues));
  // A guess that is already ruled out starts no cooldown, and does not count towards a clue.
  if (isRuledOut) return { ...outcomeOf(context, before, current), miss };
  if (terms.cooldown > 0) await useLimit(context, cooldownOf(actor), now + terms.cooldown);
  // A number typed in chat does not change which game `/guess n` acts on.
  if (!actor.isChat) focusOn(context, channelRef(actor.channel));
  const game = await afterGuess(context, before, current, guess);
  const hasNewCard = cardNameOf(game) !== cardNameOf(before);
  await saveGame(context, actor.place, game, { byReply: !actor.isChat });
  const address = { place: actor.place, id: actor.channel };
  const isFound = guess === hunt.secret;
  return {
    ...outcomeOf(context, game, game.current ?? current),
    miss: isFound ? null : miss,
    find: isFound ? game.last : null,
    newCard: hasNewCard ? (await liveCardOf(context, channelRecord, address, game)).ticket : null,
  };
}

/** This channel's game, as one that `/guess n` can reach. */
export async function playableChannel(context: Context): Promise<Playable<ChannelOutcome>[]> {
  const { tx, actor, session } = context;
  const game = await tx.getIfReadable(keys.channel(actor.place, actor.channel));
  const current = game?.current;
  if (!game || !current) return [];
  const ref = channelRef(actor.channel);
  return [
    {
      ref,
      isEntered: session.focus.some((other) => isSameGame(other, ref)),
      sharedSince: game.since,
      shared: { range: current.terms, game: { kind: 'channel', count: current.count } },
      guess: (guess) => guessInGame(context, game, current, guess),
      show: async () => outcomeOf(context, game, current),
      async quit() {
        dropFocus(context, ref);
        return { refused: 'nothing-to-leave' };
      },
    },
  ];
}

/** Plays this channel's game. `count` names the number that a button or a form was for. */
export function inChannelGame(
  services: Services,
  actor: Actor,
  count: number | null,
  act: (game: Playable<ChannelOutcome>) => Promise<ChannelOutcome | GameRefusal>,
): Promise<ChannelOutcome | GameRefusal> {
  return runPlayRequest(
    services,
    actor,
    ['channel'],
    async (context): Promise<ChannelOutcome | GameRefusal> => {
      const game = await context.tx.get(keys.channel(actor.place, actor.channel));
      const [playable] = await playableChannel(context);
      if (!playable) return { refused: 'no-game-channel' };
      return count === null || count === game?.current?.count ? act(playable) : { refused: 'number-changed' };
    },
  );
}
