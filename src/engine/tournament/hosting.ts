import { changedIn, type FormValues } from '../../rules/form-values.ts';
import { ambiguousDuration, parseDuration, writeDuration } from '../../rules/input/duration.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { opensAt } from '../../rules/schedule.ts';
import type { Location } from '../../rules/schema.ts';
import { SECOND } from '../../rules/time.ts';
import { FORMATS } from '../../rules/tournament/formats.ts';
import { LONGEST_MOVE_FOR_ANY_MEMBER } from '../../rules/tournament/knockout.ts';
import {
  beginPlay,
  endEarly,
  longestRun,
  newTournament,
  type Origin,
} from '../../rules/tournament/rounds.ts';
import {
  CHANGEABLE_OPTIONS,
  editSettings,
  hasPrize,
  isGiveaway,
  isShortEnoughForMember,
  type TournamentSettings,
} from '../../rules/tournament/settings.ts';
import {
  isRunning,
  isWaiting,
  openedAt,
  type Running,
  type Tournament,
  withEditor,
} from '../../rules/tournament/tournament.ts';
import { readStart } from '../../rules/when/when.ts';
import { keys } from '../../store/keys.ts';
import { activeRecords, addActiveId, MOST_ACTIVE, removeActiveId } from '../active-ids.ts';
import {
  type Context,
  changeLatest,
  latestTournamentIds,
  type Managing,
  runRequest,
  withoutId,
} from '../context.ts';
import { liveCardOf } from '../features/cards.ts';
import { cardsOf, deleteRecord, postTask, type SaveOptions, schedulePost } from '../features/feature.ts';
import { findToManage, type SetUpRules } from '../features/setting-up.ts';
import { scheduleJob } from '../jobs.ts';
import { logAction } from '../moderation/log.ts';
import { checkMayPlay } from '../playing.ts';
import { checkMayUseRoles, isModeratorIn } from '../rights.ts';
import { schedulesOf } from '../schedule/records.ts';
import type { Caller, Member, TxContext } from '../services.ts';
import {
  describeTournament,
  latestTournament,
  loadTournament,
  saveTournament,
  tournamentHolding,
  tournamentRecord,
  tournamentRef,
} from './records.ts';
import { summaryOf } from './standings.ts';

const MOST_GIVEAWAYS = 10;

type Result = Promise<Running | Refusal>;
type Checked = Promise<Refusal | undefined>;

/** The options of `/giveaway`, or of the panel's form, as those of a tournament. */
export const asGiveaway = (values: FormValues): FormValues => ({
  ...values,
  format: 'closest',
  duration: values.duration || '1d',
});

/** A giveaway's `duration` may be the moment at which it ends. This turns that into its length from `start`. */
function withLength({ server, now, actor }: Managing, values: FormValues, start = now): FormValues | Refusal {
  const { duration } = values;
  if (!duration || !Number.isNaN(parseDuration(duration)) || ambiguousDuration(duration)) return values;
  const end = readStart(duration, { zone: server.calendar.zone, locale: actor.locale }, now);
  if (isRefusal(end)) return end.refused === 'unreadable-time' ? values : { ...end, option: 'duration' };
  return { ...values, duration: writeDuration(Math.ceil((end.at - start) / SECOND) * SECOND) || '0' };
}

/** Returns whether the actor already hosts a tournament as a member. A forgotten host is recognised by their ban. */
async function isHosting(context: Context): Promise<boolean> {
  const { place, user } = context.actor;
  for (const { id, record } of await activeRecords(context, tournamentRecord, 'tournaments')) {
    const isTheirs = record.host
      ? record.host === user
      : await context.tx.getIfReadable(keys.ban(place, id, user));
    const hosted = record.isMemberHosted && isTheirs && (await loadTournament(context, id));
    if (hosted && isRunning(hosted)) return true;
  }
  return false;
}

async function hostedOf(context: Context, tournament: Tournament) {
  const { ticket } = await liveCardOf(context, tournamentRecord, tournament.id, tournament);
  return {
    tournament: summaryOf(tournament),
    ticket: { ...ticket, card: tournamentRecord.cards.wanted(tournament)[0] ?? ticket.card },
  };
}
/** A tournament's main card, as a reply is to show it. */
type Hosted = Awaited<ReturnType<typeof hostedOf>>;

async function checkMemberMayHost(context: Context, settings: TournamentSettings): Checked {
  const { server, actor } = context;
  const refusal = await checkMayPlay(context, []);
  if (refusal) return refusal;
  if (server.hostRole) return { refused: 'needs-host-role', role: server.hostRole };
  if (settings.reward) return { refused: 'reward-is-moderators' };
  if (!isShortEnoughForMember(settings)) return { refused: 'too-long-for-host' };
  if (settings.format === 'knockout' && settings.duration > LONGEST_MOVE_FOR_ANY_MEMBER)
    return { refused: 'move-too-long-for-host' };
  const overlap = isGiveaway(settings)
    ? undefined
    : await checkNoOverlap(context, actor.channel, context.now + longestRun(settings));
  return overlap ?? ((await isHosting(context)) ? { refused: 'already-hosting' } : undefined);
}

/** Refuses a tournament that would overlap a scheduled run, since a run is skipped if its channel is busy. */
async function checkNoOverlap(context: Context, channel: string, endsBy: number): Checked {
  const schedules = await schedulesOf(context);
  const next = schedules.find(
    (schedule) =>
      schedule.channel === channel && !isGiveaway(schedule.settings) && opensAt(schedule) < endsBy,
  );
  return next && { refused: 'overlaps-schedule', format: next.settings.format, opensAt: opensAt(next) };
}

/** Checks the options and opens a tournament. The default format is a race. */
async function openTournament(
  context: Managing,
  given: FormValues,
  location: Location,
  showing?: SaveOptions,
): Result {
  const { actor: host } = context;
  const values =
    given.format === 'closest' && (given.prize || given.reward) ? withLength(context, given) : given;
  if (isRefusal(values)) return values;
  const settings = editSettings(undefined, values);
  if (isRefusal(settings)) return settings;
  const { id, place, user, language } = host;
  if (!isGiveaway(settings) && (await tournamentHolding(context, location.channel)))
    return { refused: 'channel-busy' };
  const isMemberHosted = !isModeratorIn(context.server, host, location);
  const hosting = { host: user, editors: [], language, isMemberHosted };
  const origin = { ...location, ...hosting, id, place, schedule: null, ping: values.ping || null };
  return (
    (isMemberHosted ? await checkMemberMayHost(context, settings) : undefined) ??
    createTournament(context, settings, origin, showing)
  );
}

/** Opens a tournament in the host's channel, and returns its card for the reply to show. */
export function startTournament(caller: Caller<Member>, values: FormValues): Promise<Hosted | Refusal> {
  const { actor: host } = caller;
  return runRequest(caller, async (context) => {
    if (context.player.blocked) return { refused: 'blocked' };
    const here = host.locate(host.channel);
    const tournament =
      checkMayUseRoles(host, here, values) ??
      (await openTournament(context, values, here, { byReply: true }));
    if (isRefusal(tournament)) return tournament;
    const item = describeTournament(tournament);
    if (!tournament.isMemberHosted)
      await logAction(context, { event: 'started', item, after: changedIn(item.values, {}) });
    return hostedOf(context, tournament);
  });
}

export const beginTournament = (caller: Caller<Member>, id: string): Promise<Hosted | Refusal> =>
  runRequest(caller, async (context) => {
    const lobby = await findToManage(context, tournamentSetUpRules, id);
    if (isRefusal(lobby)) return lobby;
    if (!isWaiting(lobby) || lobby.stage.phase !== 'lobby') return { refused: 'already-begun' };
    const begun = beginPlay(lobby, context.now);
    if (!begun) return { refused: 'needs-two' };
    await saveTournament(context, begun);
    if (isModeratorIn(context.server, caller.actor, begun))
      await logAction(context, { event: 'begun', item: describeTournament(begun) });
    return hostedOf(context, begun);
  });

async function discardTournament(context: Context, id: string): Promise<void> {
  await changeLatest(context, context.actor.channel, withoutId(id));
  await deleteRecord(context, tournamentRecord, id, { retiresCards: true });
  await removeActiveId(context, 'tournaments', id);
  scheduleJob(context, { kind: 'retire', subject: tournamentRef({ id }) }, context.now);
}

async function endTournament(context: Managing, tournament: Tournament, award: boolean): Checked {
  const { actor: member } = context;
  if (!isRunning(tournament)) return { refused: 'tournament-over' };
  const own = await context.tx.getIfReadable(keys.entrant(member.place, tournament.id, member.user));
  const isModerator = member.managesServer || isModeratorIn(context.server, member, tournament);
  // Once others have guessed, only a moderator may end it, or a host who is losing could spoil it.
  if (tournament.guessers > (own?.guessed ? 1 : 0) && !isModerator) return { refused: 'others-have-guessed' };
  if (award && !hasPrize(tournament)) return { refused: 'nothing-to-award' };
  const refusal = award ? checkMayUseRoles(member, tournament, { prize: tournament.prize ?? '' }) : undefined;
  const ending = award ? withEditor(tournament, member.user) : tournament;
  if (!refusal) await saveTournament(context, endEarly(ending, context.now, award));
  return refusal;
}

/** Lists a tournament in its channel, if there is room. A giveaway holds no channel, and may run beside anything. */
async function claimChannel(context: TxContext, tournament: Tournament): Checked {
  const { tx, now } = context;
  const { place, channel, id } = tournament;
  const previous = await latestTournament(context, channel);
  const { giveaways } = await latestTournamentIds(context, channel);
  // Format 3 listed a giveaway as the channel's tournament.
  const running =
    previous && isRunning(previous) && isGiveaway(previous) ? [...giveaways, previous.id] : giveaways;
  if (isGiveaway(tournament)) {
    if (running.length >= MOST_GIVEAWAYS) return { refused: 'too-many-giveaways', limit: MOST_GIVEAWAYS };
  } else if ((await tx.get(keys.channel(place, channel)))?.current) return { refused: 'is-game-channel' };
  else if (await tournamentHolding(context, channel)) return { refused: 'channel-busy' };
  if (!(await addActiveId(context, 'tournaments', id)))
    return { refused: 'too-many-tournaments', limit: MOST_ACTIVE.tournaments };
  if (previous && !isRunning(previous) && !isGiveaway(tournament))
    scheduleJob(context, { kind: 'retire', subject: tournamentRef(previous) }, now);
  await changeLatest(context, tournament.channel, () =>
    isGiveaway(tournament) ? { giveaways: [...giveaways, id] } : { tournament: id, giveaways: running },
  );
  return undefined;
}

/** Opens a tournament in a free channel. It needs no actor, so a schedule can call it. */
export async function createTournament(
  context: TxContext,
  settings: TournamentSettings,
  origin: Origin,
  showing?: SaveOptions,
): Result {
  const tournament = newTournament(settings, origin, context.now, context.dice);
  const refusal = await claimChannel(context, tournament);
  if (refusal) return refusal;
  await saveTournament(context, tournament, showing);
  return tournament;
}

/** Edits a running tournament. Only the prize options can change, and the duration if it has no timed rounds. */
function edit(tournament: Running, changes: FormValues, now: number): Running | Refusal {
  const { stage, format } = tournament;
  const hasOneEnd = FORMATS[format].lobby === null && stage.phase === 'open';
  const names = CHANGEABLE_OPTIONS.filter((name) => name in changes && (name !== 'duration' || hasOneEnd));
  const settings = editSettings(tournament, Object.fromEntries(names.map((name) => [name, changes[name]])));
  if (isRefusal(settings)) return settings;
  if (isGiveaway(settings) !== isGiveaway(tournament))
    return { refused: isGiveaway(settings) ? 'not-a-giveaway' : 'nothing-to-give' };
  if (changes.required_role && tournament.turns > 0) return { refused: 'role-is-fixed' };
  const edited: Running = {
    ...tournament,
    ...settings,
    ping: (changes.ping ?? tournament.ping) || null,
    awarding: hasPrize(settings) ? 'offered' : 'withheld',
  };
  if (!hasOneEnd || settings.duration === tournament.duration) return edited;
  const deadline = stage.openedAt + settings.duration;
  return deadline > now ? { ...edited, stage: { ...stage, deadline } } : { refused: 'would-be-over' };
}

/** Moves a tournament, with its entrants, to another channel. */
async function move(context: Context, tournament: Running, location: Location): Result {
  if (tournament.stage.phase === 'matches') return { refused: 'already-begun' };
  const moved = { ...tournament, ...location };
  const refusal = await claimChannel(context, moved);
  if (!refusal) await changeLatest(context, tournament.channel, withoutId(tournament.id));
  return refusal ?? moved;
}

/** Keeps the card in its new channel from mentioning its role a second time. */
async function muteCardMentions(context: Context, { place, id }: Running): Promise<void> {
  const cards = await cardsOf(context, id);
  context.tx.put(keys.cards(place, id), {
    ...cards,
    live: cards.live.map((card) => ({ ...card, isNews: false })),
  });
}

/** Edits a running tournament, or opens a giveaway, which is the only tournament that the panel can open. */
export const tournamentSetUpRules: SetUpRules<Tournament> = {
  isForModerators: true,
  describe: describeTournament,
  identity: ({ awards, schedule }) => [awards, schedule],
  missing: { refused: 'tournament-over' },
  stop: endTournament,
  discard: discardTournament,

  async find(context, id) {
    const tournament = await loadTournament(context, id);
    return tournament && isRunning(tournament) ? tournament : undefined;
  },

  async apply(context, running, changes, location) {
    if (!running || !isRunning(running))
      return changes.prize || changes.reward
        ? openTournament(context, asGiveaway(changes), location)
        : { refused: 'nothing-to-give' };
    const values = isGiveaway(running) ? withLength(context, changes, openedAt(running)) : changes;
    const edited = isRefusal(values)
      ? values
      : edit(withEditor(running, context.actor.user), values, context.now);
    const saved = changes.channel && !isRefusal(edited) ? await move(context, edited, location) : edited;
    if (isRefusal(saved)) return saved;
    // An edit of its card would notify nobody.
    if (changes.ping)
      schedulePost(
        context,
        postTask(tournamentRef(saved), saved.channel, { name: 'ping', number: 0 }),
        'opening',
      );
    await saveTournament(context, saved);
    if (changes.channel) await muteCardMentions(context, saved);
    return saved;
  },
};
