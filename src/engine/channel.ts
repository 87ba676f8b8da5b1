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
  type Address,
  forEachRecord,
  type Services,
  type TxContext,
  transactNow,
} from './services.ts';
import { tournamentHolding } from './tournament/records.ts';

const channelRef = (id: string) => ({ kind: 'channel', id }) as const;

const channelRecord = {
  kind: 'channel',
  key: ({ place, id }) => keys.channel(place, id),

  priority: () => 'running',
  cards: {
    wanted: (game) => [{ name: cardNameOf(game), channel: game.channel, isOver: !game.current, step: 0 }],
    refreshGap: 3 * SECOND,
    // Where its card cannot be posted, the game goes on by commands.
    onShown: (game, _card, at) => withGuessingOpen(game, at),
  },
  roles: { ...MOVING_ROLE, idOf: ({ channel }) => channel },
} satisfies RecordRules<'channel'>;

const saveGame = (
  context: TxContext,
  place: string,
  game: GameChannel,
  showing?: SaveOptions,
): Promise<void> => saveRecord(context, channelRecord, { place, id: game.channel }, game, showing);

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
  { openedAt, settings }: CurrentNumber,
): Promise<Refusal | undefined> {
  const { actor, now } = context;
  if (openedAt === null || wasSentBefore(openedAt, actor.sentAt, now)) return { refused: 'number-changed' };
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
): Promise<ChannelOutcome | GameRefusal> {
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
  await saveGame(context, actor.place, game, { byReply: !actor.isChat });
  const address = { place: actor.place, id: actor.channel };
  const newCard = hasNewCard ? (await liveCardOf(context, channelRecord, address, game)).ticket : undefined;
  return outcomeOf(
    context,
    game,
    game.current ?? current,
    guess === hunt.secret ? { find: game.last, newCard } : { miss, newCard },
  );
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

/** Closes a game channel. Returns its secret number, or null if the record was damaged. */
async function closeGameChannel(context: TxContext, address: Address): Promise<number | null | Refusal> {
  const key = channelRecord.key(address);
  const game = await context.tx.getIfReadable(key);
  if (!game?.current && !(await isDamaged(context.tx, key))) return { refused: 'no-game-channel' };
  await removeActiveId(context, address.place, 'gameChannels', address.id);
  if (game?.current) await saveGame(context, address.place, closeGame(game, game.current));
  else await deleteRecord(context, channelRecord, address, { retiresCards: true });
  return game?.current?.hunt.secret ?? null;
}

/** Deletes the record of a game whose channel has been deleted. */
export const deleteOldGameChannel = (services: Services, address: Address): Promise<void> =>
  transactNow(services, [], (context) => deleteRecord(context, channelRecord, address));

async function checkIsFree(context: Context, channel: string): Promise<Refusal | undefined> {
  const { place } = context.actor;
  if ((await context.tx.get(keys.channel(place, channel)))?.current)
    return { refused: 'already-game-channel' };
  const schedules = await schedulesOf(context, place);
  const isTaken =
    (await tournamentHolding(context, place, channel)) ||
    schedules.some((one) => one.channel === channel && !isGiveaway(one.settings));
  return isTaken ? { refused: 'has-tournaments' } : undefined;
}

async function reserveChannel(context: Context, channel: string): Promise<Refusal | undefined> {
  const { place } = context.actor;
  if (await addActiveId(context, place, 'gameChannels', channel)) return undefined;
  return { refused: 'too-many-game-channels', channels: (await activeIdsOf(context, place)).gameChannels };
}

/** Moves a game, with its number and role holder, to another channel. Keeps role grants from an earlier game there. */
async function moveGame(
  context: Context,
  game: GameChannel,
  { channel, thread }: Location,
): Promise<GameChannel> {
  const {
    tx,
    actor: { place },
    now,
  } = context;
  await deleteRecord(
    context,
    channelRecord,
    { place, id: game.channel },
    { retiresCards: true, movedTo: channel },
  );
  await removeActiveId(context, place, 'gameChannels', game.channel);
  await addActiveId(context, place, 'gameChannels', channel);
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
  stop: (context, { place }, { channel }) => closeGameChannel(context, { place, id: channel }),
  discard: closeGameChannel,

  async apply(context, { place, language }, running, changes, location) {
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
    const game = openGame(
      earlier ?? null,
      values,
      withChosenRole(earlier?.movingRole, role),
      { ...location, language },
      context,
    );
    await saveGame(context, place, game);
    return game;
  },
};

/** The message of a game channel's live card. Null where there is no game, or its card has yet to be posted. */
export async function liveMessageIn({ store }: Services, { place, id }: Address): Promise<string | null> {
  if (!(await store.readIfReadable(keys.channel(place, id)))?.current) return null;
  return (await store.readIfReadable(keys.cards(place, id)))?.live[0]?.messageId ?? null;
}

/** Retires a card that chat has pushed out of sight, and has it posted again. */
export function postCardAgain(services: Services, address: Address, messageId: string): Promise<void> {
  return transactNow(services, [], async (context) => {
    const key = keys.cards(address.place, address.id);
    const cards = withMessageLost(await cardsOf(context.tx, address), messageId, false);
    context.tx.put(key, cards);
    await requestRefresh(
      context,
      channelRecord,
      address,
      await context.tx.get(channelRecord.key(address)),
      0,
    );
  });
}

export const channelFeature: Feature<'channel', ChannelOutcome> = {
  ...channelRecord,

  playable: playableChannel,
  remove: (services, place, removal) =>
    forEachRecord(
      services,
      'channel',
      place,
      async (context, game) => game && saveGame(context, place, gameWithout(game, isRemovedBy(removal))),
    ),
  panel: {
    ...channelSetUpRules,
    list: (services, place) => listActive(services, channelRecord, place, 'gameChannels'),
    onChannelDeleted: async (context, address) => !isRefusal(await closeGameChannel(context, address)),
    status: () => ({ state: 'running' }),
  },
};
