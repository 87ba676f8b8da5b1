import { todayOn } from '../rules/calendar.ts';
import { withMessageLost } from '../rules/cards.ts';
import {
  afterFind,
  afterMiss,
  type CurrentNumber,
  cardNameOf,
  channelSettingsFrom,
  closeGame,
  cluesTo,
  type Find,
  fitsClues,
  type GameChannel,
  gameWithout,
  openGame,
  type PaidShare,
  sharesOfFind,
  withGuessingOpen,
} from '../rules/channel.ts';
import { formValuesOf } from '../rules/form-values.ts';
import { checkGuess } from '../rules/game/game.ts';
import { commitmentOf, type Share, wasSentBefore } from '../rules/hunt.ts';
import { writeDuration } from '../rules/input/duration.ts';
import { contains, type Hint, hintFor } from '../rules/range.ts';
import { isRefusal, type Refusal } from '../rules/refusal.ts';
import { failureIn, withChosenRole } from '../rules/role-grants.ts';
import type { Location } from '../rules/schema.ts';
import { addPoints } from '../rules/scoring.ts';
import { isSameGame } from '../rules/session.ts';
import { SECOND } from '../rules/time.ts';
import { isGiveaway } from '../rules/tournament/settings.ts';
import { isRemovedBy } from '../store/jobs.ts';
import { keys } from '../store/keys.ts';
import { activeIdsOf, addActiveId, listActive, removeActiveId } from './active-ids.ts';
import { type Context, type GameRefusal, isDamaged, updatePlayer } from './context.ts';
import { type CardTicket, liveCardOf } from './features/cards.ts';
import {
  cardsOf,
  deleteRecord,
  type Feature,
  MOVING_ROLE,
  type RecordRules,
  requestRefresh,
  type SaveOptions,
  saveRecord,
} from './features/feature.ts';
import type { SetUpRules } from './features/setting-up.ts';
import { activeLimit, countUse, type Limit } from './limits.ts';
import { dropFocus, focusOn, type Playable, runPlayRequest } from './playing.ts';
import { schedulesOf } from './schedule/records.ts';
import { countForSeason } from './season/records.ts';
import {
  type Actor,
  type Caller,
  forEachRecord,
  type Scope,
  type TxContext,
  transactNow,
} from './services.ts';
import { tournamentHolding } from './tournament/records.ts';

const channelRef = (id: string) => ({ kind: 'channel', id }) as const;

const channelRecord = {
  kind: 'channel',
  key: keys.channel,

  priority: () => 'running',
  cards: {
    wanted: (game) => [{ name: cardNameOf(game), channel: game.channel, isOver: !game.current, step: 0 }],
    refreshGap: 3 * SECOND,
    // Where its card cannot be posted, the game goes on by commands.
    onShown: (game, _card, at) => withGuessingOpen(game, at),
  },
  roles: { ...MOVING_ROLE, idOf: ({ channel }) => channel },
} satisfies RecordRules<'channel'>;

const saveGame = (context: TxContext, game: GameChannel, showing?: SaveOptions): Promise<void> =>
  saveRecord(context, channelRecord, game.channel, game, showing);

/** The public view of the current number. Fields are listed one by one, so that no secret can slip into a reply. */
export const channelSummary = (
  { movingRole, language, last }: GameChannel,
  { count, settings, hunt, clues, lastMiss }: CurrentNumber,
) => ({
  language,
  count,
  settings,
  open: hunt.open,
  lastMiss: lastMiss && {
    ...lastMiss,
    hint: settings.hints === 'arrows' ? hintFor(lastMiss.guess, hunt.secret) : null,
  },
  clues: cluesTo(hunt.secret, clues),
  commitment: commitmentOf(hunt),
  /** The number before this one. */
  previous: last && { secret: last.secret, salt: last.salt },
  role: movingRole.role,
  roleFailure: failureIn(movingRole.grants),
});
export type ChannelSummary = ReturnType<typeof channelSummary>;

interface GuessNews {
  /** Without arrows, a miss has no `hint`. */
  miss?: { guess: number; hint: Hint | null };
  find?: Find | null;
  /** The new card to post after this guess: for the next number, or for a clue. */
  newCard?: CardTicket;
}

const outcomeOf = ({ actor }: Context, game: GameChannel, current: CurrentNumber, news: GuessNews = {}) => ({
  kind: 'channel' as const,
  name: actor.name,
  game: channelSummary(game, current),
  ...news,
});
export type ChannelOutcome = ReturnType<typeof outcomeOf>;

type Result = Promise<ChannelOutcome | GameRefusal>;

async function pay(context: Context, share: Share, isFinder: boolean): Promise<PaidShare> {
  const { server, now } = context;
  let isSeasonFull = false;
  await updatePlayer(context, share.user, async (player) => {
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

const cooldownOf = ({ channel, user }: Actor): Limit => ({ event: `wait-${channel}`, user });

async function checkMayGuess(context: Context, current: CurrentNumber): Promise<Refusal | undefined> {
  const { openedAt, settings } = current;
  const { actor, now } = context;
  if (openedAt === null || wasSentBefore(openedAt, actor.sentAt, now))
    return current.count > 1 ? { refused: 'number-changed' } : { refused: 'not-open', opensAt: null };
  const wait = settings.cooldown > 0 && (await activeLimit(context, cooldownOf(actor)));
  // A longer wait than was set means that the clock has stepped back.
  return wait && wait.until - now <= settings.cooldown
    ? { refused: 'cooling-down', until: wait.until }
    : undefined;
}

async function guessInGame(
  context: Context,
  before: GameChannel,
  current: CurrentNumber,
  guess: number,
): Result {
  const { actor, now } = context;
  const { settings, hunt } = current;
  const refusal = (await checkMayGuess(context, current)) ?? checkGuess(guess, settings, null);
  if (refusal) return { ...refusal, about: 'channel' };
  const miss = { guess, hint: settings.hints === 'arrows' ? hintFor(guess, hunt.secret) : null };
  const isRuledOut = !contains(hunt.open, guess) || !fitsClues(guess, cluesTo(hunt.secret, current.clues));
  // A guess that is already ruled out starts no cooldown, and does not count towards a clue.
  if (isRuledOut) return outcomeOf(context, before, current, { miss });
  if (settings.cooldown > 0) await countUse(context, cooldownOf(actor), now + settings.cooldown);
  // A number typed in chat does not change which game `/guess n` acts on.
  if (!actor.isChat) focusOn(context, channelRef(actor.channel));
  const game = await afterGuess(context, before, current, guess);
  const hasNewCard = cardNameOf(game) !== cardNameOf(before);
  await saveGame(context, game, { byReply: !actor.isChat });
  const newCard = hasNewCard
    ? (await liveCardOf(context, channelRecord, actor.channel, game)).ticket
    : undefined;
  const news = guess === hunt.secret ? { find: game.last, newCard } : { miss, newCard };
  return outcomeOf(context, game, game.current ?? current, news);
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
      shared: { range: current.settings, game: { kind: 'channel', count: current.count } },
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
export function withChannelGame(
  caller: Caller,
  count: number | null,
  act: (game: Playable<ChannelOutcome>) => Result,
): Result {
  return runPlayRequest(caller, ['channel'], async (context) => {
    const game = await context.tx.get(keys.channel(caller.place, caller.actor.channel));
    const [playable] = await playableChannel(context);
    if (!playable) return { refused: 'no-game-channel' };
    return count === null || count === game?.current?.count ? act(playable) : { refused: 'number-changed' };
  });
}

/** Closes a game channel. Returns its secret number, or null if the record was damaged. */
async function closeGameChannel(context: TxContext, id: string): Promise<number | null | Refusal> {
  const key = channelRecord.key(context.place, id);
  const game = await context.tx.getIfReadable(key);
  if (!game?.current && !(await isDamaged(context.tx, key))) return { refused: 'no-game-channel' };
  await removeActiveId(context, 'gameChannels', id);
  if (game?.current) await saveGame(context, closeGame(game, game.current));
  else await deleteRecord(context, channelRecord, id, { retiresCards: true });
  return game?.current?.hunt.secret ?? null;
}

/** Deletes the record of a game whose channel has been deleted. */
export const deleteOldGameChannel = (scope: Scope, id: string): Promise<void> =>
  transactNow(scope, [], (context) => deleteRecord(context, channelRecord, id));

async function checkIsFree(context: Context, channel: string): Promise<Refusal | undefined> {
  const { place } = context;
  if ((await context.tx.get(keys.channel(place, channel)))?.current)
    return { refused: 'already-game-channel' };
  const schedules = await schedulesOf(context);
  const isTaken =
    (await tournamentHolding(context, channel)) ||
    schedules.some((one) => one.channel === channel && !isGiveaway(one.settings));
  return isTaken ? { refused: 'has-tournaments' } : undefined;
}

async function reserveChannel(context: Context, channel: string): Promise<Refusal | undefined> {
  if (await addActiveId(context, 'gameChannels', channel)) return undefined;
  return { refused: 'too-many-game-channels', channels: (await activeIdsOf(context)).gameChannels };
}

/** Moves a game, with its number and role holder, to another channel. Keeps role grants from an earlier game there. */
async function moveGame(context: Context, game: GameChannel, to: Location): Promise<GameChannel> {
  const { channel, thread } = to;
  const { tx, place, now } = context;
  await deleteRecord(context, channelRecord, game.channel, { retiresCards: true, movedTo: channel });
  await removeActiveId(context, 'gameChannels', game.channel);
  await addActiveId(context, 'gameChannels', channel);
  const earlier = (await tx.get(keys.channel(place, channel)))?.movingRole.grants ?? [];
  const movingRole = { ...game.movingRole, grants: [...game.movingRole.grants, ...earlier] };
  return { ...game, channel, thread, since: now, last: null, movingRole };
}

/** Opens or edits a game channel. A new range, hint style or cooldown applies from the next number. */
export const channelSetUpRules: SetUpRules<GameChannel> = {
  describe: ({ channel, settings, movingRole: { role } }) => ({
    name: 'channel',
    values: formValuesOf({ ...settings, channel, role, cooldown: writeDuration(settings.cooldown) }),
  }),

  async find({ tx, actor }, id) {
    const game = await tx.get(keys.channel(actor.place, id));
    return game?.current ? game : undefined;
  },

  identity: ({ since }) => since,
  missing: { refused: 'no-game-channel' },
  stop: (context, { channel }) => closeGameChannel(context, channel),
  discard: closeGameChannel,

  async apply(context, running, changes, location) {
    const { place, language } = context.actor;
    const { channel } = location;
    const { role, ...wanted } = { ...(running && channelSetUpRules.describe(running).values), ...changes };
    const values = channelSettingsFrom(wanted);
    if (isRefusal(values)) return values;
    const refusal =
      changes.channel &&
      ((await checkIsFree(context, channel)) ??
        (running ? undefined : await reserveChannel(context, channel)));
    if (refusal) return refusal;
    const earlier =
      running && changes.channel
        ? await moveGame(context, running, location)
        : await context.tx.get(keys.channel(place, channel));
    const movingRole = withChosenRole(earlier?.movingRole, role);
    const game = openGame(earlier ?? null, values, movingRole, { ...location, language }, context);
    await saveGame(context, game);
    return game;
  },
};

/** The message of a game channel's live card. Null where there is no game, or its card has yet to be posted. */
export async function liveMessageIn(scope: Scope, id: string): Promise<string | null> {
  const { place } = scope;
  if (!(await scope.services.store.readIfReadable(keys.channel(place, id)))?.current) return null;
  return (await scope.services.store.readIfReadable(keys.cards(place, id)))?.live[0]?.messageId ?? null;
}

/** Retires a card that chat has pushed out of sight, and has it posted again. */
export function postCardAgain(scope: Scope, id: string, messageId: string): Promise<void> {
  return transactNow(scope, [], async (context) => {
    const key = keys.cards(scope.place, id);
    const cards = withMessageLost(await cardsOf(context, id), messageId, false);
    context.tx.put(key, cards);
    const game = await context.tx.get(keys.channel(scope.place, id));
    await requestRefresh(context, channelRecord, id, game, 0);
  });
}

export const channelFeature: Feature<'channel', ChannelOutcome> = {
  ...channelRecord,

  playable: playableChannel,
  remove: (scope, removal) =>
    forEachRecord(scope, 'channel', async (context, game) => {
      if (game) await saveGame(context, gameWithout(game, isRemovedBy(removal)));
    }),
  panel: {
    ...channelSetUpRules,
    list: (scope) => listActive(scope, channelRecord, 'gameChannels'),
    onChannelDeleted: async (context, id) => !isRefusal(await closeGameChannel(context, id)),
    status: () => ({ state: 'running' }),
  },
};
