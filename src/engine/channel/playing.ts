import { todayOn } from '../../rules/calendar.ts';
import type { CurrentNumber, Find, GameChannel, PaidShare } from '../../rules/channel/game-channel.ts';
import { afterFind, afterMiss, sharesOfFind } from '../../rules/channel/game-channel.ts';
import { checkGuess } from '../../rules/game/game.ts';
import type { Hint } from '../../rules/game/turn.ts';
import { hintFor } from '../../rules/game/turn.ts';
import type { Share } from '../../rules/hunt.ts';
import { wasSentBefore } from '../../rules/hunt.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { addPoints } from '../../rules/scoring/player.ts';
import type { Notice } from '../../store/jobs.ts';
import type { Context, GameRefusal } from '../context.ts';
import { channelOf, runPlayRequest } from '../context.ts';
import type { Playable } from '../focus.ts';
import { dropFocus, focusOn, isSameGame } from '../focus.ts';
import { postTimeFor } from '../jobs/publishing.ts';
import type { Limit } from '../limits.ts';
import { useLimit, useOf } from '../limits.ts';
import { updatePlayer } from '../players.ts';
import { countForSeason } from '../seasons/records.ts';
import type { Actor, Services } from '../services.ts';
import { channelRef, latestPost, saveGame } from './records.ts';
import type { ChannelSummary } from './summary.ts';
import { channelSummary } from './summary.ts';

export interface ChannelOutcome {
  kind: 'channel';
  name: string;
  game: ChannelSummary;
  /** Null where the card is only being shown. Without arrows, a miss has no `hint`. */
  miss: { guess: number; hint: Hint | null } | null;
  find: Find | null;
  /** The post that this guess has called for: the next number, or a clue. */
  notice: Notice | null;
  liveCard: string | null;
}

const outcomeOf = ({ actor }: Context, game: GameChannel, current: CurrentNumber): ChannelOutcome => ({
  kind: 'channel',
  name: actor.name,
  game: channelSummary(game, current),
  miss: null,
  find: null,
  notice: null,
  liveCard: game.messageId,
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
  return wait ? { refused: 'cooling-down', until: wait.until } : undefined;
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
  if (terms.cooldown > 0) await useLimit(context, cooldownOf(actor), now + terms.cooldown);
  // A number in chat says nothing of which game their commands are meant for.
  if (!actor.isChat) focusOn(context, channelRef(actor.channel));
  const game = await afterGuess(context, before, current, guess);
  await saveGame(context, { place: actor.place, id: actor.channel }, game, postTimeFor(actor, now));
  const isFound = guess === hunt.secret;
  return {
    ...outcomeOf(context, game, game.current ?? current),
    miss: isFound ? null : { guess, hint: terms.hints === 'arrows' ? hintFor(guess, hunt.secret) : null },
    find: isFound ? game.last : null,
    notice: game.posts === before.posts ? null : latestPost(actor.channel, game).notice,
  };
}

/** This channel's game, as one that `/guess n` can reach. */
export async function playableChannel(context: Context): Promise<Playable<ChannelOutcome>[]> {
  const { tx, actor, session } = context;
  const { game } = await channelOf(tx, actor.place, actor.channel);
  const current = game?.current;
  if (!game || !current) return [];
  const ref = channelRef(actor.channel);
  return [
    {
      ref,
      isEntered: session.focus.some((other) => isSameGame(other, ref)),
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
  return runPlayRequest(services, actor, async (context): Promise<ChannelOutcome | GameRefusal> => {
    const [playable] = await playableChannel(context);
    if (!playable) return { refused: 'no-game-channel' };
    const { game } = await channelOf(context.tx, actor.place, actor.channel);
    return count === null || count === game?.current?.count ? act(playable) : { refused: 'number-changed' };
  });
}
