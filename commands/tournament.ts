import { memberOf } from '../src/discord/interactions/actor.ts';
import {
  type Actions,
  ANY_SERVER,
  type Call,
  inReadersLanguage,
  type Reply,
  unlessRefused,
} from '../src/discord/interactions/command.ts';
import { checkMayPostIn, inviteOf, postingProblem } from '../src/discord/permissions.ts';
import { previewStop } from '../src/engine/moderation/panel.ts';
import { chooseWinners, rerollAward } from '../src/engine/tournament/awards.ts';
import { settleTournament } from '../src/engine/tournament/ending.ts';
import {
  guessInTournament,
  joinTournament,
  leaveTournament,
  previewEntry,
  tapInTournament,
} from '../src/engine/tournament/entering.ts';
import { beginTournament, latestTournamentId, startTournament } from '../src/engine/tournament/hosting.ts';
import { podiumNotice, tournamentRef } from '../src/engine/tournament/records.ts';
import { standingsFor } from '../src/engine/tournament/standings.ts';
import { ignoreDamage } from '../src/errors.ts';
import { type FormValues, formValuesOf } from '../src/rules/form-values.ts';
import { isExit, parseWhole } from '../src/rules/input/guess.ts';
import { isRefusal, type Refusal } from '../src/rules/refusal.ts';
import { TOURNAMENT_OPTIONS } from '../src/rules/tournament/settings.ts';
import { actionId } from '../src/views/actions.ts';
import { guessForm } from '../src/views/forms.ts';
import { privateMessage, type Question } from '../src/views/message.ts';
import { itemName } from '../src/views/options.ts';
import { rerollMessage, tournamentCard, tournamentOpening } from '../src/views/tournament/card.ts';
import { entryMessage } from '../src/views/tournament/entry.ts';
import { podiumMessage, standingsMessage } from '../src/views/tournament/standings.ts';
import { gameReply, inPlaceIfPrivate, typedGuessOf, unlessSlow } from './current-game.ts';
import {
  afterAsking,
  ask,
  option,
  options,
  person,
  required,
  stopHere,
  subcommand,
  yesOrNo,
} from './define.ts';

async function host(call: Call, values: FormValues, isGiveaway = false): Promise<Reply> {
  if (values.prize && call.actor.where !== 'server')
    return { refused: 'needs-bot', invite: inviteOf(call.client) };
  // A knockout needs permission to post, since its matches are played on cards that the bot posts.
  if (values.format === 'knockout' && postingProblem(call, [])) return { refused: 'knockout-needs-posts' };
  return unlessRefused(
    await startTournament(call.services, memberOf(call), values, isGiveaway),
    ({ tournament, ticket }) =>
      inReadersLanguage(call, tournament, (t) => ({
        post: tournamentOpening(t, tournament, postingProblem(call), values.ping),
        ticket,
      })),
  );
}

export const start = subcommand('command.tournament.start', {
  options: options(...TOURNAMENT_OPTIONS),
  run: (call, args) => host(call, formValuesOf(args)),
});

export const giveaway = subcommand('command.giveaway', {
  worksIn: ['server'],
  options: {
    reward: required(option('reward')),
    winners: option('winners'),
    duration: option('duration', 'command.giveaway.duration'),
    prize: option('prize', 'command.giveaway.prize'),
    ...options('required_role', 'ping'),
  },
  run: async (call, args) => checkMayPostIn(call, call.actor.channel) ?? host(call, formValuesOf(args), true),
});

export const join = subcommand('command.tournament.join', {
  run: async (call) =>
    unlessRefused(await joinTournament(call.services, memberOf(call)), (entry) =>
      entryMessage(call.t, entry),
    ),
});

export const standings = subcommand('command.tournament.standings', {
  cost: 1,
  run: async (call) =>
    unlessRefused(await standingsFor(call.services, memberOf(call), call.members), (found) =>
      inReadersLanguage(call, found.tournament, (t) => standingsMessage(t, found)),
    ),
});

/** With no id, these act on the channel's latest. */
const tournamentHere = async ({ services, actor }: Call, id?: string) =>
  tournamentRef({ id: id ?? (await latestTournamentId(services, actor)) });

const noneHere = (refusal: Refusal): Refusal =>
  refusal.refused === 'tournament-over' ? { refused: 'no-tournament' } : refusal;

async function endQuestion(call: Call, id?: string): Promise<Question | Refusal> {
  const { t } = call;
  const subject = await tournamentHere(call, id);
  const item = await previewStop(call.services, memberOf(call), subject);
  if (isRefusal(item)) return noneHere(item);
  const { mayAward, versionHash } = item;
  const answer = (ending: 'award' | 'stop'): Question['answers'][0] => [
    t(`button.${ending}`),
    actionId('end', subject.id, ending),
  ];
  return mayAward
    ? {
        text: t('tournament.askHowToEnd', { what: itemName(t, item) }),
        answers: [answer('award'), answer('stop')],
        versionHash,
      }
    : { text: t('tournament.askToEnd'), answers: [[t('button.end'), answer('stop')[1]]], versionHash };
}

async function endNow(call: Call, id?: string, ending?: string): Promise<Reply> {
  const { services, actor, members, t } = call;
  const subject = await tournamentHere(call, id);
  const ended = await stopHere(call, subject, ending === 'award');
  if (isRefusal(ended)) return noneHere(ended);
  if (ended === 'discarded') return privateMessage(t('moderation.discarded'));

  const address = { place: actor.place, id: subject.id };
  await settleTournament(services, address, members);
  await chooseWinners(services, address, members);
  // A giveaway's result is a live card, which a job posts.
  if (ended.isGiveaway)
    return inPlaceIfPrivate(
      call,
      privateMessage(t(ending === 'award' ? 'giveaway.ending' : 'giveaway.stopped')),
    );
  const ticket = { subject, notice: podiumNotice(ended) };
  return unlessRefused(await standingsFor(services, memberOf(call), members, subject.id), (found) =>
    inReadersLanguage(call, found.tournament, (shared) => ({ post: podiumMessage(shared, found), ticket })),
  );
}

export const end = subcommand('command.tournament.end', {
  options: { award: yesOrNo('command.tournament.end.award') },
  async run(call, { award }) {
    // A damaged tournament has no question, and is discarded.
    const question = award === undefined && (await endQuestion(call).catch(ignoreDamage));
    if (question && !isRefusal(question) && question.answers.length > 1) return ask(call, question);
    return endNow(call, undefined, award ? 'award' : 'stop');
  },
});

export const reroll = subcommand('command.tournament.reroll', {
  cost: 1,
  options: { player: person('command.tournament.reroll.player') },
  run: async (call, { player }) =>
    unlessRefused(await rerollAward(call.services, memberOf(call), player?.user, call.members), (rerolled) =>
      inReadersLanguage(call, rerolled.tournament, (t) => rerollMessage(t, rerolled)),
    ),
});

async function joinByButton(call: Call, id: string): Promise<Reply> {
  const { t } = call;
  return unlessRefused(await joinTournament(call.services, memberOf(call), id || undefined), (entry) => {
    const message = entryMessage(t, entry);
    // Open the guess form at once: an entry with no guess cannot win a giveaway, and the entrant might never notice.
    if (entry.kind === 'knockout' || entry.tournament.format !== 'closest' || entry.pick !== null)
      return message;
    return {
      modal: guessForm(
        t,
        actionId('entered', entry.tournament.id),
        entry.tournament.gameSettings,
        'tournament',
      ),
      otherwise: message,
    };
  });
}

async function openGuessForm(call: Call, id: string): Promise<Reply> {
  const { t } = call;
  const found = await unlessSlow(previewEntry(call.services, memberOf(call), id));
  if (isRefusal(found)) return found;
  if (found && (found.kind === 'knockout' || found.position.status !== 'playing'))
    return entryMessage(t, found);
  const range =
    found && (found.tournament.open ?? found.position.progress?.open ?? found.tournament.gameSettings);
  return { modal: guessForm(t, actionId('entered', id), range, 'tournament') };
}

async function submitGuessForm(call: Call, id: string): Promise<Reply> {
  const [services, actor] = [call.services, memberOf(call)];
  const typed = typedGuessOf(call);
  const outcome = isExit(typed)
    ? leaveTournament(services, actor, id)
    : guessInTournament(services, actor, id, parseWhole(typed));
  return gameReply(call, await outcome);
}

export const tournamentActions = {
  host: { worksIn: ANY_SERVER, run: (call, format) => host(call, { format }) },
  'ask-to-end': {
    worksIn: ANY_SERVER,
    run: afterAsking(
      (call) => endQuestion(call),
      (call) => endNow(call),
    ),
  },
  end: { worksIn: ANY_SERVER, run: afterAsking(endQuestion, endNow) },
  join: { run: joinByButton },
  enter: { opensForm: true, run: openGuessForm },
  entered: { run: submitGuessForm },
  replace: {
    run: async (call, id, guess) =>
      gameReply(call, await guessInTournament(call.services, memberOf(call), id, parseWhole(guess), true)),
  },
  tap: {
    run: async (call, id, round, number) =>
      gameReply(
        call,
        await tapInTournament(call.services, memberOf(call), { id, round: Number(round) }, Number(number)),
      ),
  },
  begin: {
    run: async (call, id) =>
      unlessRefused(await beginTournament(call.services, memberOf(call), id), ({ tournament, ticket }) =>
        inReadersLanguage(call, tournament, (t) => ({ update: tournamentCard(t, tournament), ticket })),
      ),
  },
  standings: {
    cost: 1,
    run: async (call, id) =>
      unlessRefused(
        await standingsFor(call.services, memberOf(call), call.members, id || undefined),
        (found) => ({ ...standingsMessage(call.t, found), private: true }),
      ),
  },
  // A public podium stays as it is: the next page is a private copy, which is then edited for later pages.
  'standings-page': {
    cost: 1,
    run: async (call, id, page) =>
      unlessRefused(
        await standingsFor(call.services, memberOf(call), call.members, id, Number(page)),
        (found) => inPlaceIfPrivate(call, { ...standingsMessage(call.t, found), private: true }),
      ),
  },
} satisfies Actions;
