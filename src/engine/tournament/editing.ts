import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { type Terms, termsOf } from '../../rules/terms.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import { editPlan, hasPrize } from '../../rules/tournament/settings.ts';
import { isRunning, type Running, type Tournament, withEditor } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { type Context, latestIn } from '../context.ts';
import { cardsOf } from '../features/saving.ts';
import type { SetUpRules } from '../features/setting-up.ts';
import { checkNoOverlap, claimChannel, openTournament } from './hosting.ts';
import { describeTournament, findTournament, saveTournament } from './records.ts';

/** Only what there is to win can change, and the end of one that has no rounds to keep time. */
function edit(
  tournament: Running,
  { reward, prize, winners, required_role, duration }: Terms,
  now: number,
): Running | Refusal {
  const { stage, format, isGiveaway } = tournament;
  const hasOneEnd = FORMATS[format].lobby === null && stage.phase === 'open';
  const plan = editPlan(
    tournament,
    termsOf({ reward, prize, winners, required_role, duration: hasOneEnd ? duration : undefined }),
  );
  if (isRefusal(plan)) return plan;
  if (isGiveaway && !hasPrize(plan)) return { refused: 'nothing-to-give' };
  const edited: Running = { ...tournament, ...plan, awarding: hasPrize(plan) ? 'offered' : 'withheld' };
  if (!hasOneEnd || plan.duration === tournament.duration) return edited;
  const deadline = stage.openedAt + plan.duration;
  return deadline > now ? { ...edited, stage: { ...stage, deadline } } : { refused: 'would-be-over' };
}

/** Its entrants go along. */
async function move(context: Context, tournament: Running, channel: string): Promise<Running | Refusal> {
  const { tx } = context;
  const { place, id, stage } = tournament;
  if (stage.phase === 'matches') return { refused: 'already-begun' };
  const refusal = await claimChannel(context, place, channel, id);
  if (refusal) return refusal;
  tx.put(keys.latest(place, tournament.channel), {
    ...(await latestIn(tx, place, tournament.channel)),
    tournament: null,
  });
  return { ...tournament, channel };
}

/** Keeps the card in its new channel from mentioning its role a second time. */
async function postQuietly({ tx }: Context, { place, id }: Running): Promise<void> {
  const cards = await cardsOf(tx, { place, id });
  tx.put(keys.cards(place, id), { ...cards, live: cards.live.map((card) => ({ ...card, isNews: false })) });
}

/** A new one is a giveaway, which is the only tournament that the panel opens. */
export const tournamentSetUp: SetUpRules<Tournament> = {
  describe: describeTournament,

  async find(context, id) {
    const tournament = await findTournament(context, id);
    return tournament && isRunning(tournament) ? tournament : undefined;
  },

  async apply(context, member, running, changes) {
    if (!running || !isRunning(running))
      return openTournament(context, member, changes, { isGiveaway: true });
    const edited = edit(withEditor(running, member.user), changes, context.now);
    if (isRefusal(edited)) return edited;
    const { channel = edited.channel } = changes;
    const endsBy =
      edited.isGiveaway && (changes.channel ?? changes.duration) !== undefined && 'deadline' in edited.stage
        ? edited.stage.deadline
        : 0;
    const saved =
      (await checkNoOverlap(context, channel, endsBy)) ??
      (changes.channel ? await move(context, edited, channel) : edited);
    if (isRefusal(saved)) return saved;
    await saveTournament(context, saved);
    if (changes.channel) await postQuietly(context, saved);
    return saved;
  },
};
