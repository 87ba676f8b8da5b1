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
import { chooseWinners, rerollAward } from '../src/engine/tournament/awards.ts';
import { settleTournament } from '../src/engine/tournament/ending.ts';
import {
  guessInTournament,
  joinTournament,
  leaveTournament,
  previewEntry,
  tapInTournament,
} from '../src/engine/tournament/entering.ts';
import { beginTournament, endTournament, startTournament } from '../src/engine/tournament/hosting.ts';
import { podiumNotice, tournamentRef } from '../src/engine/tournament/records.ts';
import { standingsFor } from '../src/engine/tournament/standings.ts';
import { type FormValues, formValuesOf } from '../src/rules/form-values.ts';
import { isExit, parseWhole } from '../src/rules/input/guess.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { TOURNAMENT_OPTIONS } from '../src/rules/tournament/settings.ts';
import { actionId } from '../src/views/actions.ts';
import { guessForm } from '../src/views/forms.ts';
import { confirmation, privateMessage } from '../src/views/message.ts';
import { rerollMessage, tournamentCard, tournamentOpening } from '../src/views/tournament/card.ts';
import { entryMessage } from '../src/views/tournament/entry.ts';
import { podiumMessage, standingsMessage } from '../src/views/tournament/standings.ts';
import { gameReply, typedGuessOf, unlessSlow } from './current-game.ts';
import { option, options, person, required, subcommand, yesOrNo } from './define.ts';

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
  run: async ({ services, actor, t }) =>
    unlessRefused(await joinTournament(services, actor), (entry) => entryMessage(t, entry)),
});

export const standings = subcommand('command.tournament.standings', {
  cost: 1,
  run: async (call) =>
    unlessRefused(await standingsFor(call.services, call.actor, call.members), (found) =>
      inReadersLanguage(call, found.tournament, (t) => standingsMessage(t, found)),
    ),
});

async function endHere(call: Call, award: boolean): Promise<Reply> {
  const { services, actor, members } = call;
  const ended = await endTournament(services, memberOf(call), award);
  if (isRefusal(ended)) return ended;
  if (ended === 'discarded') return privateMessage(call.t('moderation.discarded'));
  const { tournament } = ended;
  const address = { place: actor.place, id: tournament.id };
  await settleTournament(services, address, members);
  await chooseWinners(services, address, members);
  // A giveaway's result is a live card, which a job posts.
  if (tournament.isGiveaway) return privateMessage(call.t('giveaway.ending'));
  const ticket = { subject: tournamentRef(tournament), notice: podiumNotice(tournament) };
  return unlessRefused(await standingsFor(services, actor, members, tournament.id), (found) =>
    inReadersLanguage(call, tournament, (t) => ({ post: podiumMessage(t, found), ticket })),
  );
}

export const end = subcommand('command.tournament.end', {
  options: { award: yesOrNo('command.tournament.end.award') },
  run: (call, { award = false }) => endHere(call, award),
});

export const reroll = subcommand('command.tournament.reroll', {
  cost: 1,
  options: { player: person('command.tournament.reroll.player') },
  run: async (call, { player }) =>
    unlessRefused(await rerollAward(call.services, memberOf(call), player?.user, call.members), (rerolled) =>
      inReadersLanguage(call, rerolled.tournament, (t) => rerollMessage(t, rerolled)),
    ),
});

async function joinByButton({ services, actor, t }: Call, id: string): Promise<Reply> {
  return unlessRefused(await joinTournament(services, actor, id || undefined), (entry) => {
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

async function openGuessForm({ services, actor, t }: Call, id: string): Promise<Reply> {
  const found = await unlessSlow(previewEntry(services, actor, id));
  if (isRefusal(found)) return found;
  if (found && (found.kind === 'knockout' || found.position.status !== 'playing'))
    return entryMessage(t, found);
  const range =
    found && (found.tournament.open ?? found.position.progress?.open ?? found.tournament.gameSettings);
  return { modal: guessForm(t, actionId('entered', id), range, 'tournament') };
}

async function submitGuessForm(call: Call, id: string): Promise<Reply> {
  const { services, actor } = call;
  const typed = typedGuessOf(call);
  const outcome = isExit(typed)
    ? leaveTournament(services, actor, id)
    : guessInTournament(services, actor, id, parseWhole(typed));
  return gameReply(call, await outcome);
}

export const tournamentActions = {
  host: { worksIn: ANY_SERVER, run: (call, format) => host(call, { format }) },
  'ask-to-end': {
    run: async ({ t }) => confirmation(t, t('tournament.askToEnd'), t('button.end'), actionId('end')),
  },
  end: { worksIn: ANY_SERVER, run: (call) => endHere(call, false) },
  join: { run: joinByButton },
  enter: { opensForm: true, run: openGuessForm },
  entered: { run: submitGuessForm },
  replace: {
    run: async (call, id, guess) =>
      gameReply(call, await guessInTournament(call.services, call.actor, id, parseWhole(guess), true)),
  },
  tap: {
    run: async (call, id, round, number) =>
      gameReply(
        call,
        await tapInTournament(call.services, call.actor, { id, round: Number(round) }, Number(number)),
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
    run: async ({ services, actor, members, t }, id) =>
      unlessRefused(await standingsFor(services, actor, members, id || undefined), (found) => ({
        ...standingsMessage(t, found),
        private: true,
      })),
  },
  // A public podium stays as it is: the next page is a private copy, which is then edited for later pages.
  'standings-page': {
    cost: 1,
    run: async ({ interaction, services, actor, members, t }, id, page) =>
      unlessRefused(await standingsFor(services, actor, members, id, Number(page)), (found) => {
        const message = { ...standingsMessage(t, found), private: true };
        return interaction.message?.isPrivate ? { update: message } : message;
      }),
  },
} satisfies Actions;
